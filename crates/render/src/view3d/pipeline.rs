use wgpu::{TextureFormat, TextureUsages};

use crate::mesh::Vertex;
use crate::scenery::Instance;

const COLOUR: TextureFormat = TextureFormat::Rgba8Unorm;
const DEPTH: TextureFormat = TextureFormat::Depth32Float;
const SAMPLES: u32 = 4;
pub const SKY: glam::Vec3 = glam::Vec3::new(0.76, 0.83, 0.9);

fn texture(
    device: &wgpu::Device,
    [width, height]: [u32; 2],
    format: TextureFormat,
    sample_count: u32,
    usage: TextureUsages,
) -> wgpu::Texture {
    device.create_texture(&wgpu::TextureDescriptor {
        label: None,
        size: wgpu::Extent3d { width, height, depth_or_array_layers: 1 },
        mip_level_count: 1,
        sample_count,
        dimension: wgpu::TextureDimension::D2,
        format,
        usage,
        view_formats: &[],
    })
}

fn view(texture: &wgpu::Texture) -> wgpu::TextureView {
    texture.create_view(&wgpu::TextureViewDescriptor::default())
}

pub struct Pipelines {
    /// Of the uniforms, and of the textures. The shadow pass draws into one of those, and so has only the first.
    layouts: [wgpu::BindGroupLayout; 2],
    pub shadow: wgpu::RenderPipeline,
    pub lit: wgpu::RenderPipeline,
    /// Draws only what lies behind something else.
    pub hidden: wgpu::RenderPipeline,
}

fn layout(device: &wgpu::Device, kinds: &[wgpu::BindingType]) -> wgpu::BindGroupLayout {
    let entry = |(binding, &ty)| wgpu::BindGroupLayoutEntry {
        binding,
        visibility: wgpu::ShaderStages::VERTEX_FRAGMENT,
        ty,
        count: None,
    };
    let entries: Vec<_> = (0..).zip(kinds).map(entry).collect();
    device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor { label: None, entries: &entries })
}

impl Pipelines {
    pub fn new(device: &wgpu::Device) -> Self {
        use wgpu::{BindingType, SamplerBindingType, TextureSampleType};
        let module = device.create_shader_module(wgpu::include_wgsl!("scene.wgsl"));
        let sampled = |sample_type| BindingType::Texture {
            sample_type,
            view_dimension: wgpu::TextureViewDimension::D2,
            multisampled: false,
        };
        let uniforms = BindingType::Buffer {
            ty: wgpu::BufferBindingType::Uniform,
            has_dynamic_offset: false,
            min_binding_size: None,
        };
        let textures = [
            sampled(TextureSampleType::Float { filterable: true }),
            BindingType::Sampler(SamplerBindingType::Filtering),
            sampled(TextureSampleType::Depth),
            BindingType::Sampler(SamplerBindingType::Comparison),
        ];
        let layouts = [layout(device, &[uniforms]), layout(device, &textures)];
        let buffers = [
            Some(wgpu::VertexBufferLayout {
                array_stride: size_of::<Vertex>() as u64,
                step_mode: wgpu::VertexStepMode::Vertex,
                attributes: &wgpu::vertex_attr_array![0 => Float32x3, 1 => Float32x3, 2 => Unorm8x4],
            }),
            Some(wgpu::VertexBufferLayout {
                array_stride: size_of::<Instance>() as u64,
                step_mode: wgpu::VertexStepMode::Instance,
                attributes: &wgpu::vertex_attr_array![3 => Float32x3, 4 => Float32x3, 5 => Float32x2, 6 => Unorm8x4],
            }),
        ];
        // With no fragment shader, it draws the shadow map.
        let pipeline = |fragment: Option<&str>, depth_compare: wgpu::CompareFunction| {
            let (vertex, groups, count) = if fragment.is_some() { ("on_screen", 2, SAMPLES) } else { ("in_sun", 1, 1) };
            let bind_group_layouts = &layouts.each_ref().map(Some)[..groups];
            let layout = device
                .create_pipeline_layout(&wgpu::PipelineLayoutDescriptor { bind_group_layouts, ..Default::default() });
            let targets = [Some(COLOUR.into())];
            device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
                label: fragment,
                layout: Some(&layout),
                vertex: wgpu::VertexState {
                    module: &module,
                    entry_point: Some(vertex),
                    compilation_options: Default::default(),
                    buffers: &buffers,
                },
                fragment: fragment.map(|name| wgpu::FragmentState {
                    module: &module,
                    entry_point: Some(name),
                    compilation_options: Default::default(),
                    targets: &targets,
                }),
                primitive: wgpu::PrimitiveState::default(),
                depth_stencil: Some(wgpu::DepthStencilState {
                    format: DEPTH,
                    depth_write_enabled: Some(depth_compare == wgpu::CompareFunction::Greater),
                    depth_compare: Some(depth_compare),
                    stencil: wgpu::StencilState::default(),
                    bias: wgpu::DepthBiasState::default(),
                }),
                multisample: wgpu::MultisampleState { count, ..Default::default() },
                multiview_mask: None,
                cache: None,
            })
        };
        Self {
            shadow: pipeline(None, wgpu::CompareFunction::Greater),
            lit: pipeline(Some("lit"), wgpu::CompareFunction::Greater),
            hidden: pipeline(Some("hidden"), wgpu::CompareFunction::Less),
            layouts,
        }
    }

    pub fn inputs(&self, device: &wgpu::Device, uniform_bytes: usize, picture_size: [u32; 2]) -> Inputs {
        use wgpu::BindingResource::{Sampler, TextureView};
        let usage = wgpu::BufferUsages::UNIFORM | wgpu::BufferUsages::COPY_DST;
        let uniforms = device.create_buffer(&wgpu::BufferDescriptor {
            label: None,
            size: uniform_bytes as u64,
            usage,
            mapped_at_creation: false,
        });
        let picture =
            texture(device, picture_size, COLOUR, 1, TextureUsages::TEXTURE_BINDING | TextureUsages::COPY_DST);
        let usage = TextureUsages::TEXTURE_BINDING | TextureUsages::RENDER_ATTACHMENT;
        let shadows = view(&texture(device, [super::sun::SIDE; 2], DEPTH, 1, usage));
        let linear = wgpu::FilterMode::Linear;
        let [plain, comparing] = [None, Some(wgpu::CompareFunction::GreaterEqual)].map(|compare| {
            device.create_sampler(&wgpu::SamplerDescriptor {
                mag_filter: linear,
                min_filter: linear,
                compare,
                ..Default::default()
            })
        });
        let group = |layout, resources: Vec<wgpu::BindingResource>| {
            let entries: Vec<_> =
                (0..).zip(resources).map(|(binding, resource)| wgpu::BindGroupEntry { binding, resource }).collect();
            device.create_bind_group(&wgpu::BindGroupDescriptor { label: None, layout, entries: &entries })
        };
        let groups = [
            group(&self.layouts[0], vec![uniforms.as_entire_binding()]),
            group(
                &self.layouts[1],
                vec![TextureView(&view(&picture)), Sampler(&plain), TextureView(&shadows), Sampler(&comparing)],
            ),
        ];
        Inputs { uniforms, picture, shadows, groups }
    }
}

/// What the shaders read.
pub struct Inputs {
    pub uniforms: wgpu::Buffer,
    pub picture: wgpu::Texture,
    shadows: wgpu::TextureView,
    groups: [wgpu::BindGroup; 2],
}

fn depth(view: &wgpu::TextureView, portion: Portion) -> Option<wgpu::RenderPassDepthStencilAttachment<'_>> {
    let depth_ops = Some(portion.operations(0.0));
    Some(wgpu::RenderPassDepthStencilAttachment { view, depth_ops, stencil_ops: None })
}

impl Inputs {
    pub fn begin_shadows<'a>(&self, encoder: &'a mut wgpu::CommandEncoder, portion: Portion) -> wgpu::RenderPass<'a> {
        let depth_stencil_attachment = depth(&self.shadows, Portion { is_last: false, ..portion });
        let mut pass =
            encoder.begin_render_pass(&wgpu::RenderPassDescriptor { depth_stencil_attachment, ..Default::default() });
        pass.set_bind_group(0, &self.groups[0], &[]);
        pass
    }
}

/// One of the passes that a picture is drawn in.
#[derive(Clone, Copy)]
pub struct Portion {
    pub is_first: bool,
    pub is_last: bool,
}

impl Portion {
    fn operations<T>(self, blank: T) -> wgpu::Operations<T> {
        wgpu::Operations {
            load: if self.is_first { wgpu::LoadOp::Clear(blank) } else { wgpu::LoadOp::Load },
            store: if self.is_last { wgpu::StoreOp::Discard } else { wgpu::StoreOp::Store },
        }
    }
}

/// What is drawn into.
pub struct RenderTarget {
    pub size: [u32; 2],
    samples: wgpu::TextureView,
    depth: wgpu::TextureView,
    pub resolved: wgpu::Texture,
}

impl RenderTarget {
    pub fn new(device: &wgpu::Device, size: [u32; 2]) -> Self {
        let drawn = TextureUsages::RENDER_ATTACHMENT;
        Self {
            size,
            samples: view(&texture(device, size, COLOUR, SAMPLES, drawn)),
            depth: view(&texture(device, size, DEPTH, SAMPLES, drawn)),
            resolved: texture(
                device,
                size,
                COLOUR,
                1,
                drawn | TextureUsages::TEXTURE_BINDING | TextureUsages::COPY_SRC,
            ),
        }
    }

    pub fn begin<'a>(
        &self,
        encoder: &'a mut wgpu::CommandEncoder,
        inputs: &Inputs,
        portion: Portion,
    ) -> wgpu::RenderPass<'a> {
        let sky = wgpu::Color { r: SKY.x.into(), g: SKY.y.into(), b: SKY.z.into(), a: 1.0 };
        let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            color_attachments: &[Some(wgpu::RenderPassColorAttachment {
                view: &self.samples,
                depth_slice: None,
                resolve_target: portion.is_last.then(|| view(&self.resolved)).as_ref(),
                ops: portion.operations(sky),
            })],
            depth_stencil_attachment: depth(&self.depth, portion),
            ..Default::default()
        });
        (0..).zip(&inputs.groups).for_each(|(index, group)| pass.set_bind_group(index, group, &[]));
        pass
    }
}
