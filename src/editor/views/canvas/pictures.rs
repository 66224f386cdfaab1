//! The textures that show the map.

use egui::{Align2, Color32, ColorImage, Context, Rect, TextureHandle, TextureOptions, Ui, vec2};
use hillwright_engine::grid;
use hillwright_render::Raster;
use image::RgbaImage;

use crate::editor::state::{Command, EditorContext, RasterPatch};
use crate::editor::support::{CanvasPainter, WHOLE, icons, widgets};
use crate::editor::views::theme::size;

#[derive(Default)]
pub struct Pictures {
    overview: Option<(Raster, TextureHandle)>,
    close_up: Option<(Raster, TextureHandle)>,
}

impl Pictures {
    pub fn take(
        &mut self,
        context: &Context,
        overview: Vec<RasterPatch>,
        close_up: Vec<RasterPatch>,
        has_close_up: bool,
    ) {
        for patch in overview {
            mend(&mut self.overview, patch, context);
        }
        for patch in close_up {
            mend(&mut self.close_up, patch, context);
        }
        self.close_up.take_if(|_| !has_close_up);
    }

    pub fn overview(&self) -> Option<egui::TextureId> {
        self.overview.as_ref().map(|(_, texture)| texture.id())
    }

    pub fn paint(&self, canvas: &CanvasPainter, map: grid::Rect) {
        let shadow = egui::Shadow { offset: [0, 2], blur: 14, spread: 0, color: Color32::from_black_alpha(70) };
        canvas.painter.add(shadow.as_shape(canvas.rect(map), 0.0));
        for (raster, texture) in self.overview.iter().chain(&self.close_up) {
            canvas.painter.image(texture.id(), canvas.rect(raster.area), WHOLE, Color32::WHITE);
        }
    }
}

fn mend(
    picture: &mut Option<(Raster, TextureHandle)>,
    RasterPatch { raster, pixels, image }: RasterPatch,
    context: &Context,
) {
    let image =
        ColorImage::new([image.width() as usize, image.height() as usize], bytemuck::cast_slice(&image).to_vec());
    match picture {
        Some((shown, texture)) if *shown == raster => {
            texture.set_partial([pixels.west as usize, pixels.north as usize], image, TextureOptions::LINEAR)
        }
        _ => *picture = Some((raster, context.load_texture("map", image, TextureOptions::LINEAR))),
    }
}

/// A picture to trace over, laid translucently on the map.
pub struct Underlay {
    texture: TextureHandle,
    opacity: f32,
}

impl Underlay {
    pub fn new(context: &Context, picture: &RgbaImage) -> Self {
        let image = ColorImage::from_rgba_unmultiplied([picture.width() as usize, picture.height() as usize], picture);
        Self { texture: context.load_texture("underlay", image, TextureOptions::LINEAR), opacity: 0.45 }
    }

    /// As large as fits the map, in its own proportions.
    pub(super) fn paint(&self, canvas: &CanvasPainter, map: grid::Rect) {
        let room = canvas.rect(map);
        let size = self.texture.resolution_vec2();
        let rect = Rect::from_center_size(room.center(), size * (room.size() / size).min_elem());
        canvas.painter.image(self.texture.id(), rect, WHOLE, Color32::WHITE.gamma_multiply(self.opacity));
    }

    pub(super) fn controls(&mut self, ui: &Ui, canvas: Rect, editor: &mut EditorContext) {
        let area = egui::Area::new(egui::Id::unique("underlay"))
            .pivot(Align2::RIGHT_TOP)
            .fixed_pos(canvas.right_top() + vec2(-size::INSET, size::INSET));
        area.show(ui.ctx(), |ui| {
            egui::Frame::popup(ui.style()).show(ui, |ui| {
                ui.horizontal(|ui| {
                    let opacity = egui::Slider::new(&mut self.opacity, 0.0..=1.0).show_value(false);
                    widgets::labelled(
                        ui,
                        "Tracing",
                        "How strongly the traced picture shows. It is not saved with the map.",
                        opacity,
                    );
                    if widgets::icon_button(ui, icons::CLEAR, &Command::RemoveUnderlay.label()).clicked() {
                        editor.act(Command::RemoveUnderlay);
                    }
                });
            });
        });
    }
}
