//! All that differs from one system to the next, behind one set of names.

mod desktop;

pub(crate) use self::desktop::*;
