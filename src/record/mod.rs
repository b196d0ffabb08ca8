//! Games and openings as files.
