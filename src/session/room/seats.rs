//! Who holds a room's two seats.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub(crate) enum Role {
    /// Made the room.
    Host,
    Guest,
}

impl Role {
    pub const BOTH: [Self; 2] = [Self::Host, Self::Guest];

    pub fn other(self) -> Self {
        Self::BOTH[1 - self as usize]
    }
}

/// Both fields are by role.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Seats {
    /// The secret of the browser that holds the seat. A browser has one secret for all its rooms.
    secrets: [Option<String>; 2],
    /// What lets another browser take the seat over. It opens this seat alone, so a link can hold it.
    #[serde(default)]
    keys: [Option<String>; 2],
}

impl Seats {
    /// The seat that `secret` holds.
    pub fn role_of(&self, secret: &str) -> Option<Role> {
        Self::find(&self.secrets, Some(secret))
    }

    pub fn is_taken(&self, player: Role) -> bool {
        self.secrets[player as usize].is_some()
    }

    pub fn are_taken(&self) -> bool {
        self.secrets.iter().all(Option::is_some)
    }

    pub fn key(&self, player: Role) -> Option<&str> {
        self.keys[player as usize].as_deref()
    }

    /// Seats a browser that has no seat: on the one that `key` opens, or without a key on a free one.
    pub fn sit(&mut self, secret: &str, key: Option<&str>) -> Option<Role> {
        let wanted = match key {
            Some(_) => Self::find(&self.keys, key),
            None => Self::find(&self.secrets, None),
        };
        if let Some(own) = self.role_of(secret) {
            return Some(own).filter(|_| key.is_none() || wanted == Some(own));
        }
        self.secrets[wanted? as usize] = Some(secret.into());
        wanted
    }

    /// Gives a key to the seat of `secret`, if that has none.
    pub fn provide_key(&mut self, secret: &str, new_key: impl FnOnce() -> String) {
        if let Some(player) = self.role_of(secret) {
            self.keys[player as usize].get_or_insert_with(new_key);
        }
    }

    pub(super) fn free(&mut self, player: Role) {
        (self.secrets[player as usize], self.keys[player as usize]) = (None, None);
    }

    fn find(by_role: &[Option<String>; 2], wanted: Option<&str>) -> Option<Role> {
        (Role::BOTH.into_iter()).find(|&player| by_role[player as usize].as_deref() == wanted)
    }
}
