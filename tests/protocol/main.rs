//! The protocol, through the real binary. Searches are limited by depth or nodes, or stopped,
//! so nothing here depends on the machine's speed.

mod brain;
mod commands;
mod draws;
mod levels;
mod random_input;
mod searches;
mod yixin;
