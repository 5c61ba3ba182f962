//! Asks for a display and a GPU before Bevy does, which would panic for lack of either.

use anyhow::{Result, anyhow};
use bevy::render::settings::WgpuSettings;

/// Gives the driver that answered. While that is kept, Bevy need not load it a second time.
pub(crate) fn check_gpu() -> Result<impl Sized> {
    quiet_mesa();
    let settings = WgpuSettings::default();
    let instance = wgpu::Instance::new(wgpu::InstanceDescriptor {
        backends: settings.backends.unwrap_or_default(),
        flags: wgpu::InstanceFlags::empty(),
        ..wgpu::InstanceDescriptor::new_without_display_handle()
    });
    let adapter = bevy::tasks::block_on(instance.request_adapter(&Default::default()));
    adapter.map_err(|_| {
        anyhow!(
            "no GPU driver was found. Install your card's Vulkan driver, or the software one \
            (Debian and Ubuntu: libvulkan1 mesa-vulkan-drivers). `--headless --report -` needs none"
        )
    })
}

#[cfg(target_os = "linux")]
pub(crate) fn check_display() -> Result<impl Sized> {
    use anyhow::{Context, ensure};
    const NO_DISPLAY: &str = "there is no display to open a window on. \
        Run it from a desktop, or without a window: thunderhead --headless --screenshot storm.png";
    const NO_LIBRARY: &str = "a library that a window needs is missing. On Debian and Ubuntu, \
        install libxkbcommon-x11-0 libxcursor1 libxi6 libxrandr2, or use --headless";
    let variable = |name| std::env::var_os(name).filter(|value| !value.is_empty());

    // In winit's order. A socket that was handed down can be used only once.
    if variable("WAYLAND_SOCKET").is_some() {
        return Ok(None);
    }
    if let Some(name) = variable("WAYLAND_DISPLAY") {
        let folder = std::path::PathBuf::from(variable("XDG_RUNTIME_DIR").unwrap_or_default());
        let answer = std::os::unix::net::UnixStream::connect(folder.join(name));
        answer.ok().context(NO_DISPLAY)?;
        ensure!(xkbcommon_dl::xkbcommon_option().is_some(), NO_LIBRARY);
        return Ok(None);
    }
    // It is kept, since a server whose last client leaves starts over.
    let connection = x11rb::connect(None).ok().context(NO_DISPLAY)?;
    let has_libraries = x11_dl::xlib::Xlib::open().is_ok()
        && x11_dl::xlib_xcb::Xlib_xcb::open().is_ok()
        && x11_dl::xcursor::Xcursor::open().is_ok()
        && x11_dl::xinput2::XInput2::open().is_ok()
        && xkbcommon_dl::x11::xkbcommon_x11_option().is_some();
    ensure!(has_libraries, NO_LIBRARY);
    Ok(Some(connection))
}

/// macOS and Windows always have one.
#[cfg(not(target_os = "linux"))]
pub(crate) fn check_display() -> Result<impl Sized> {
    Ok(())
}

/// Mesa asks Wayland which GPU to prefer, and outside a desktop that prints an error each time.
#[allow(
    unsafe_code,
    reason = "Mesa takes this setting from the environment only"
)]
fn quiet_mesa() {
    if cfg!(target_os = "linux") && std::env::var_os("XDG_RUNTIME_DIR").is_none() {
        // SAFETY: the engine has not started, so no other thread is reading the environment.
        unsafe { std::env::set_var("NODEVICE_SELECT", "1") };
    }
}
