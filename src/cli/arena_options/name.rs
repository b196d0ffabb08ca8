//! The name of an engine that the user gives none.

/// Programs that run the engine for it, in lower case and without a version.
const LAUNCHERS: &str = "python pythonw py pypy uv node nodejs deno bun ruby perl php lua luajit \
    julia rscript java dotnet mono sh bash dash zsh pwsh powershell wine setarch env nice";
/// The endings of what they run.
const EXTENSIONS: &str = "exe py pyw pyz js mjs cjs ts rb pl php lua jl r jar dll sh ps1 bat cmd";
/// After these come a program's text and its arguments, so the engine has no file.
const INLINE_PROGRAM_FLAGS: &str = "-c -e";
const SEARCH_PATH_FLAGS: &str = "-cp -classpath";

/// `wine bin/pbrain-yixin.exe` is called `yixin`, and `python3 -u toy.py` is called `toy`.
pub(super) fn default_name(command: &[String]) -> String {
    let mut files = command.iter().map(|word| file_name(word));
    let pbrain = files.find_map(|file| file.strip_prefix("pbrain-"));
    let file = pbrain.or_else(|| launched_file(command));
    stem(file.unwrap_or(file_name(&command[0]))).to_owned()
}

fn launched_file(command: &[String]) -> Option<&str> {
    if !is_launcher(&command[0]) {
        return None;
    }
    let pairs = command.windows(2);
    let pairs = pairs.take_while(|pair| !is_listed(&pair[0], INLINE_PROGRAM_FLAGS));
    let words = pairs.filter(|pair| {
        let is_other = pair[1].starts_with('-') || pair[1].contains('=') || is_launcher(&pair[1]);
        !is_other && !is_listed(&pair[0], SEARCH_PATH_FLAGS)
    });
    let mut files = words
        .map(|pair| file_name(&pair[1]))
        .filter(|file| !file.is_empty());
    // A word without such an ending may be the value of a flag, or a subcommand.
    files
        .clone()
        .find(|&file| stem(file) != file)
        .or(files.next())
}

fn is_launcher(word: &str) -> bool {
    let name = stem(file_name(word)).trim_end_matches(|c: char| c.is_ascii_digit() || c == '.');
    is_listed(name, LAUNCHERS)
}

fn file_name(word: &str) -> &str {
    word.rsplit(['/', '\\']).next().unwrap_or(word)
}

fn stem(file: &str) -> &str {
    match file.rsplit_once('.') {
        Some((stem, extension)) if !stem.is_empty() && is_listed(extension, EXTENSIONS) => stem,
        _ => file,
    }
}

fn is_listed(word: &str, list: &str) -> bool {
    list.split(' ')
        .any(|entry| entry.eq_ignore_ascii_case(word))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_engine_is_named_after_its_own_file() {
        for (command, name) in [
            ("python3 toy.py", "toy"),
            (
                "/usr/bin/python3.11 -X utf8 -u bots/toy.py --net big.py",
                "toy",
            ),
            (r"C:\Python\Python.EXE C:\bots\Toy.PY", "Toy"),
            ("python3 -m toy", "toy"),
            ("python3 pbrain-toy.py", "toy"),
            ("./toy.py", "toy"),
            ("env LANG=C deno run toy.ts", "toy"),
            ("java -Xmx300m -jar toy-1.2.jar", "toy-1.2"),
            ("java -cp lib.jar Toy", "Toy"),
            ("setarch -R wine64 Toy.exe", "Toy"),
            ("sh -c ./toy weights", "sh"),
            ("python3", "python3"),
            ("./toy-1.2 config.py", "toy-1.2"),
        ] {
            let words: Vec<_> = command.split(' ').map(String::from).collect();
            assert_eq!(default_name(&words), name, "{command}");
        }
    }
}
