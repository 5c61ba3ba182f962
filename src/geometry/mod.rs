//! Shapes without Bevy, shared by the screen, the exports and the tests.
