//! Tests of the built program. They share one binary, since each binary links Bevy again.
