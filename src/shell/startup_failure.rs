//! Keeps a missing desktop or GPU driver from ending in noise or a backtrace.

const NO_DISPLAY: &str = "there is no display to open a window on.\n\
    Run it from a desktop, or without a window: thunderhead --headless --screenshot storm.png";
const NO_GPU: &str = "no GPU driver was found.\n\
    Install your card's Vulkan driver, or the software one (Debian and Ubuntu: libvulkan1 \
    mesa-vulkan-drivers). `--headless --report -` needs none.";
const NO_LIBRARY: &str = "a library that a window needs is missing.\n\
    On Debian and Ubuntu, install libxkbcommon-x11-0 libxcursor1 libxi6 libxrandr2, \
    or use --headless.";

/// What the panic says, and what to say instead. The first match counts.
const ADVICE: [(&str, &str); 6] = [
    ("libxkbcommon", NO_LIBRARY),
    ("LibraryOpenError", NO_LIBRARY),
    ("Failed to build event loop", NO_DISPLAY),
    ("Unable to find a GPU", NO_GPU),
    ("Failed to create wgpu surface", NO_GPU),
    ("FailedToCreateSurface", NO_GPU),
];

/// Bevy offers no `Result` for these, and asking first would start the driver twice.
pub(super) fn explain_instead_of_panicking() {
    let report_a_bug = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        let text = panic.payload_as_str().unwrap_or_default();
        match ADVICE.iter().find(|(sign, _)| text.contains(sign)) {
            Some((_, advice)) => {
                eprintln!("error: {advice}");
                std::process::exit(1);
            }
            None => report_a_bug(panic),
        }
    }));
}

/// Mesa asks Wayland which GPU to prefer, and outside a desktop that prints an error each time.
pub(super) fn quiet_mesa() {
    if cfg!(target_os = "linux") && std::env::var_os("XDG_RUNTIME_DIR").is_none() {
        // SAFETY: the engine has not started, so no other thread is reading the environment.
        unsafe { std::env::set_var("NODEVICE_SELECT", "1") };
    }
}
