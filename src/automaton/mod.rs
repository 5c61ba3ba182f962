//! Life without Bevy: rules, engines and pattern formats.
