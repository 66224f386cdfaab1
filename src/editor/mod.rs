//! The window. This is the only part of the program that knows egui.
//!
//! It has floors, and none imports from one above it. Views and tools read the state and answer with actions, which the
//! [`App`] hands to the floor that carries them out once the frame has been laid out.

// Each module imports only from those above it.
mod support;

mod state;

mod files;

mod tools;

mod views;

mod app;

pub use app::App;
pub use files::Host;
// For the benchmark.
pub use state::{Draft, Request, Worker};

use crate::cli::{Arguments, Failure};
use crate::game;

pub fn run(arguments: Arguments) -> Result<(), Failure> {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    support::heap::fit_to_limits();
    // A map that cannot be read is better reported where its name was typed than in a window on another map.
    if let Some(path) = &arguments.map {
        crate::disk::open_map(path).map_err(|error| format!("{}: {error}", path.display()))?;
    }
    let viewport = egui::ViewportBuilder::default()
        .with_app_id("hillwright")
        // It fits the smallest screens, title bar and all. Later runs open as the last was left.
        .with_inner_size([1280.0, 680.0])
        .with_maximized(true)
        .with_min_inner_size([960.0, 600.0])
        .with_icon(eframe::icon_data::from_png_bytes(include_bytes!("../../assets/icon.png"))?);
    let host =
        Host { data: game::get_data_directory(), my_maps: game::get_my_maps_directory(), has_file_dialogs: true };
    let start: eframe::AppCreator =
        Box::new(|context| Ok(Box::new(App::new(context, host, arguments.map, arguments.profile_choice))));
    eframe::run_native(
        "Hillwright",
        eframe::NativeOptions { viewport, wgpu_options: graphics(), ..Default::default() },
        start,
    )
    .map_err(|error| {
        let lack = if matches!(error, eframe::Error::Wgpu(_)) { "graphics adapter" } else { "display" };
        let instead = "`hillwright check MAP` lists a map's loose ends and `hillwright render MAP -o OUT.png` draws it";
        // The cause comes with a path into a library's source, which helps nobody.
        let cause = error.to_string();
        format!(
            "there is no {lack} to open the editor on ({}). Without one, {instead}.",
            cause.rsplit(": ").next().unwrap_or_default().trim_end_matches('.')
        )
        .into()
    })
}

fn graphics() -> eframe::egui_wgpu::WgpuConfiguration {
    let mut setup = eframe::egui_wgpu::WgpuSetupCreateNew::without_display_handle();
    let egui_descriptor = setup.device_descriptor;
    let describe_device = std::sync::Arc::new(move |adapter: &wgpu::Adapter| {
        let descriptor = egui_descriptor(adapter);
        wgpu::DeviceDescriptor {
            memory_hints: wgpu::MemoryHints::MemoryUsage,
            // egui asks for textures of 8,192 pixels, and can do with the smaller ones of an old adapter.
            required_limits: descriptor.required_limits.clone().using_resolution(adapter.limits()),
            ..descriptor
        }
    });
    setup.device_descriptor = describe_device.clone();
    setup.native_adapter_selector = Some(std::sync::Arc::new(move |adapters, surface| {
        let fitting =
            adapters.iter().filter(|adapter| surface.is_none_or(|surface| adapter.is_surface_supported(surface)));
        hillwright_render::view3d::adapter::first_working(fitting, &*describe_device).map(|(adapter, ..)| adapter)
    }));
    eframe::egui_wgpu::WgpuConfiguration { wgpu_setup: setup.into(), ..Default::default() }
}
