//! Putting meshes and materials into a `.glb`.

use std::io;

use glam::{Vec2, Vec3};
use gltf::json::accessor::{ComponentType, GenericComponentType, Type};
use gltf::json::buffer::{Target, View};
use gltf::json::material::{PbrBaseColorFactor, PbrMetallicRoughness, StrengthFactor};
use gltf::json::mesh::{Mode, Primitive, Semantic};
use gltf::json::texture::{Info, Sampler, WrappingMode};
use gltf::json::validation::Checked::Valid;
use gltf::json::{self, Accessor, Index, Material, Root};

use super::contents::Contents;

use crate::colour::{self, Rgb};
use crate::mesh::Mesh;

pub fn none<T: Default>() -> T {
    T::default()
}

/// A scene, and the one buffer that all its arrays are in.
#[derive(Default)]
pub struct GltfFile {
    pub root: Root,
    data: Contents,
}

impl GltfFile {
    pub fn textured_material(&mut self, jpeg: &[u8]) -> Index<Material> {
        let buffer_view = Some(self.view(jpeg, None));
        let mime_type = Some(json::image::MimeType("image/jpeg".into()));
        let source = self.root.push(json::Image {
            buffer_view,
            mime_type,
            name: Some("ground".into()),
            uri: None,
            extensions: None,
            extras: none(),
        });
        let clamped = Valid(WrappingMode::ClampToEdge);
        let sampler = Some(self.root.push(Sampler { wrap_s: clamped, wrap_t: clamped, ..none() }));
        let index = self.root.push(json::Texture { source, sampler, name: None, extensions: None, extras: none() });
        let base_color_texture = Some(Info { index, tex_coord: 0, extensions: None, extras: none() });
        self.matt("ground".into(), PbrMetallicRoughness { base_color_texture, ..none() })
    }

    pub fn plain_material(&mut self, colour: Rgb) -> Index<Material> {
        let [red, green, blue] = colour.map(colour::linear_light);
        let name = format!("plain_{:02x}{:02x}{:02x}", colour[0], colour[1], colour[2]);
        self.matt(
            name,
            PbrMetallicRoughness { base_color_factor: PbrBaseColorFactor([red, green, blue, 1.0]), ..none() },
        )
    }

    fn matt(&mut self, name: String, colour: PbrMetallicRoughness) -> Index<Material> {
        let pbr_metallic_roughness = PbrMetallicRoughness { metallic_factor: StrengthFactor(0.0), ..colour };
        self.root.push(Material { name: Some(name), pbr_metallic_roughness, ..none() })
    }

    /// `texture_size` is what a texture covers round the origin, in world units.
    pub fn primitive(
        &mut self,
        Mesh { vertices, indices }: &Mesh,
        material: Index<Material>,
        texture_size: Option<Vec2>,
    ) -> Primitive {
        let points: Vec<Vec3> = vertices.iter().map(|vertex| vertex.position.into()).collect();
        let normals: Vec<[f32; 3]> = vertices.iter().map(|vertex| vertex.normal).collect();
        let extreme = |of_two| Some(points.iter().copied().reduce::<fn(_, _) -> _>(of_two)?.to_array().into());
        let positions = self.array(&points, ComponentType::F32, Type::Vec3);
        let mut attributes = vec![
            (Semantic::Positions, Accessor { min: extreme(Vec3::min), max: extreme(Vec3::max), ..positions }),
            (Semantic::Normals, self.array(&normals, ComponentType::F32, Type::Vec3)),
        ];
        if let Some(size) = texture_size {
            let places: Vec<Vec2> = points.iter().map(|point| Vec2::new(point.x, point.z) / size + 0.5).collect();
            attributes.push((Semantic::TexCoords(0), self.array(&places, ComponentType::F32, Type::Vec2)));
        }
        let indices = if vertices.len() < u16::MAX.into() {
            self.array(&Vec::from_iter(indices.iter().map(|&index| index as u16)), ComponentType::U16, Type::Scalar)
        } else {
            self.array(indices, ComponentType::U32, Type::Scalar)
        };
        Primitive {
            attributes: attributes
                .into_iter()
                .map(|(semantic, accessor)| (Valid(semantic), self.root.push(accessor)))
                .collect(),
            indices: Some(self.root.push(indices)),
            material: Some(material),
            mode: Valid(Mode::Triangles),
            targets: None,
            extensions: None,
            extras: none(),
        }
    }

    /// Of its meshes and images.
    pub fn bytes(&self) -> usize {
        self.data.0.len()
    }

    fn view(&mut self, bytes: &[u8], target: Option<Target>) -> Index<View> {
        let byte_offset = Some(self.bytes().into());
        self.data.append(bytes);
        self.data.append(&[0; 3][..bytes.len().next_multiple_of(4) - bytes.len()]);
        self.root.push(View {
            buffer: Index::new(0),
            byte_offset,
            byte_length: bytes.len().into(),
            byte_stride: None,
            target: target.map(Valid),
            name: None,
            extensions: None,
            extras: none(),
        })
    }

    /// Scalars are indices.
    fn array(&mut self, items: &[impl bytemuck::Pod], component: ComponentType, shape: Type) -> Accessor {
        let target = if shape == Type::Scalar { Target::ElementArrayBuffer } else { Target::ArrayBuffer };
        Accessor {
            buffer_view: Some(self.view(bytemuck::cast_slice(items), Some(target))),
            byte_offset: None,
            count: items.len().into(),
            component_type: Valid(GenericComponentType(component)),
            type_: Valid(shape),
            min: None,
            max: None,
            normalized: false,
            sparse: None,
            name: None,
            extensions: None,
            extras: none(),
        }
    }

    pub fn finish(self, top: Index<json::Node>) -> io::Result<Vec<u8>> {
        let Self { mut root, data: Contents(mut data) } = self;
        root.scene = Some(root.push(json::Scene { nodes: vec![top], name: None, extensions: None, extras: none() }));
        root.push(json::Buffer {
            byte_length: data.len().into(),
            name: None,
            uri: None,
            extensions: None,
            extras: none(),
        });
        root.asset.generator = Some("Hillwright".into());
        let mut json = root.to_vec()?;
        json.resize(json.len().next_multiple_of(4), b' ');
        // The crate's writer would make a second copy of the data.
        let number = |length: usize| u32::try_from(length).map(u32::to_le_bytes).map_err(io::Error::other);
        let whole = number(28 + json.len() + data.len())?;
        let head = [b"glTF", &number(2)?, &whole, &number(json.len())?, b"JSON"].map(|word| &word[..]).concat();
        let front = [&head[..], &json, &number(data.len())?, b"BIN\0"].concat();
        data.reserve_exact(front.len());
        data.splice(..0, front);
        Ok(data)
    }
}
