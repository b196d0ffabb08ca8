use super::*;
use crate::svg::Picture;

fn outputs(force: bool) -> Outputs {
    Outputs::new(force, None::<&Path>)
}

fn refusal(claim: Result<Output>) -> String {
    format!("{:#}", claim.err().expect("it is refused"))
}

#[test]
fn a_file_is_replaced_only_by_its_own_run_or_by_force() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("game.sgf");
    let output = outputs(false).file(&path).unwrap();
    output.write("first").unwrap();
    output.write("second").unwrap();
    assert!(refusal(outputs(true).file(&path)).contains("another run"));
    drop(output);
    assert!(refusal(outputs(false).file(&path)).ends_with(" exists"));
    assert_eq!(fs::read(&path).unwrap(), b"second");
    outputs(true).file(&path).unwrap().write("third").unwrap();
    assert_eq!(fs::read(&path).unwrap(), b"third");
    assert_eq!(folder.path().read_dir().unwrap().count(), 1);
}

#[test]
fn a_file_that_appears_during_the_work_is_kept() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("game.sgf");
    let output = outputs(false).file(&path).unwrap();
    fs::write(&path, "mine").unwrap();
    assert!(output.write("review").is_err());
    assert_eq!(fs::read(&path).unwrap(), b"mine");
}

#[test]
fn only_our_own_picture_is_redrawn() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a.svg");
    fs::write(&path, Picture::default().finish("", (9.0, 9.0))).unwrap();
    outputs(false)
        .picture(&path)
        .unwrap()
        .write("<svg/>")
        .unwrap();
    assert!(refusal(outputs(false).picture(&path)).ends_with(" exists"));
}

#[test]
fn not_even_force_allows_an_input_a_second_use_or_a_missing_folder() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name| folder.path().join(name);
    fs::write(path("in"), "mine").unwrap();
    fs::hard_link(path("in"), path("link")).unwrap();
    fs::create_dir(path("sub")).unwrap();
    let mut outputs = Outputs::new(true, [path("in")]);
    let _held = outputs.file(&path("out")).unwrap();
    for (name, cause) in [
        ("link", "reads it"),
        ("sub/../out", "two outputs"),
        ("sub", "a folder"),
        ("new/", "a folder"),
        ("missing/out", "cannot write"),
    ] {
        assert!(refusal(outputs.file(&path(name))).contains(cause), "{name}");
    }
}

#[test]
fn a_claim_removes_what_a_kill_left_and_nothing_else() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name| folder.path().join(name);
    let other = outputs(false).file(&path("other")).unwrap();
    let living = other.writer().unwrap();
    fs::write(path(".tmpAbc123.fivestone-scratch"), "half").unwrap();
    fs::write(path("Cargo.lock"), "mine").unwrap();
    drop(outputs(false).file(&path("Cargo")).unwrap());
    living.finish().unwrap();
    drop(other);
    assert_eq!(fs::read(path("Cargo.lock")).unwrap(), b"mine");
    assert_eq!(folder.path().read_dir().unwrap().count(), 2);
}

#[test]
fn a_folder_keeps_the_files_of_others_and_is_not_left_empty() {
    let scratch = tempfile::tempdir().unwrap();
    let path = scratch.path().join("logs");
    let is_own = |old: &[u8]| old == b"ours";
    drop(outputs(false).folder(&path).unwrap());
    assert!(!path.exists());

    let mut claims = outputs(false);
    let folder = claims.folder(&path).unwrap();
    let _held = claims.file(&path.join("other")).unwrap();
    assert!(claims.check_in(&folder, "other", is_own).is_err());
    folder.write("a", "ours", is_own).unwrap();
    folder.write("a", "theirs", is_own).unwrap();
    assert!(claims.check_in(&folder, "a", is_own).is_err());
    assert!(folder.write("a", "ours", is_own).is_err());
    assert_eq!(fs::read(path.join("a")).unwrap(), b"theirs");
    outputs(true)
        .folder(&path)
        .unwrap()
        .write("a", "ours", is_own)
        .unwrap();
    assert_eq!(fs::read(path.join("a")).unwrap(), b"ours");
}

#[test]
#[cfg(unix)]
fn a_replaced_file_keeps_its_mode_and_a_device_is_written_to() {
    use std::os::unix::fs::PermissionsExt;

    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("private");
    fs::write(&path, "old").unwrap();
    fs::set_permissions(&path, fs::Permissions::from_mode(0o600)).unwrap();
    outputs(true).file(&path).unwrap().write("new").unwrap();
    assert_eq!(path.metadata().unwrap().permissions().mode() & 0o777, 0o600);

    let null = Path::new("/dev/null");
    outputs(false).file(null).unwrap().write("new").unwrap();
    assert!(!null.is_file());
}
