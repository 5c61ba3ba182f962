//! Stored data, through whole runs with a config folder of their own.
