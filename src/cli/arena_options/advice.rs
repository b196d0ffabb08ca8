//! Adds to the arena's errors the flag or option that would help.

use std::path::Path;

use anyhow::{Error, anyhow};

use crate::arena::play::{FailedStart, IgnoredLimit};
use crate::arena::results::ChangedBuild;
use crate::arena::settings::{ChangedSetting, Player, is_level};
use crate::arena::summary::TooManyFaults;

/// Any other error is returned as it is.
pub(in crate::cli) fn with_advice(error: Error) -> Error {
    let Some(advised) = advise(&error) else {
        return error;
    };
    let contexts = error.chain().rev().skip(1);
    contexts.fold(anyhow!(advised), |error, context| {
        error.context(context.to_string())
    })
}

/// The innermost cause of `error`, with its advice.
fn advise(error: &Error) -> Option<String> {
    let cause = error.root_cause();
    if let Some(FailedStart {
        player,
        cause,
        stderr,
    }) = cause.downcast_ref()
    {
        let advice = folder_advice(player)?;
        return Some(format!(
            "{} cannot play: {cause}. {advice}{stderr}",
            player.name
        ));
    }
    if let Some(IgnoredLimit {
        engine,
        limit,
        value,
        evidence,
    }) = cause.downcast_ref()
    {
        return Some(format!(
            "{engine} ignores --{limit} {value}: {evidence}. \
             Give it a turn-time= instead, and the limit only to the engines that obey it"
        ));
    }
    let changed = cause.downcast_ref::<ChangedSetting>();
    let advice = match cause.downcast_ref() {
        Some(TooManyFaults::Forfeits { .. }) => "--max-forfeits allows more",
        Some(TooManyFaults::Overruns(_)) => "--max-overruns allows more",
        None if cause.is::<ChangedBuild>() => "--allow-changes accepts that",
        None if matches!(&*changed?.path, "openings" | "settings.openings") => {
            "Give the openings that it was begun with: the same --seed, and --empty-board \
             or --openings FILE unless they are this version's built-in ones"
        }
        None => return None,
    };
    Some(format!("{cause}. {advice}"))
}

/// Many engines look for their files in the current folder.
fn folder_advice(player: &Player) -> Option<String> {
    if player.folder.is_some() || is_level(&player.command[0]) {
        return None;
    }
    let words = player.command.iter().map(Path::new);
    let mut folders = words.filter(|word| word.is_file()).filter_map(Path::parent);
    let folder = folders.rfind(|folder| *folder != "" && *folder != ".");
    let folder = folder.unwrap_or(Path::new("FOLDER")).display();
    Some(format!(
        "If it must run in its own folder, put folder={folder} before its command"
    ))
}
