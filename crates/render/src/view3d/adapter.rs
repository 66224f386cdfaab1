//! Choosing a graphics adapter that works.

use wgpu::{Adapter, Device, DeviceDescriptor, DeviceType, Queue};

use super::pipeline::Pipelines;

/// The fastest of these adapters on which the 3D view can be set up, or else why each failed.
///
/// `describe_device` must give the descriptor that the caller goes on to use, or an adapter could pass here and fail there.
pub fn first_working<'a>(
    adapters: impl Iterator<Item = &'a Adapter>,
    describe_device: &dyn Fn(&Adapter) -> DeviceDescriptor<'static>,
) -> Result<(Adapter, Device, Queue), String> {
    let mut adapters: Vec<&Adapter> = adapters.collect();
    adapters.sort_by_key(|adapter| match adapter.get_info().device_type {
        DeviceType::DiscreteGpu => 0,
        DeviceType::IntegratedGpu => 1,
        DeviceType::VirtualGpu | DeviceType::Other => 2,
        DeviceType::Cpu => 3,
    });
    first_success(adapters, |adapter| {
        open(adapter, &describe_device(adapter)).map_err(|cause| format!("{} says {cause}", adapter.get_info().name))
    })
}

fn first_success<C, T>(candidates: Vec<C>, attempt: impl Fn(C) -> Result<T, String>) -> Result<T, String> {
    let mut failures = Vec::new();
    let success =
        candidates.into_iter().find_map(|candidate| attempt(candidate).map_err(|cause| failures.push(cause)).ok());
    success.ok_or_else(|| if failures.is_empty() { "none was found".into() } else { failures.join("; ") })
}

fn open(adapter: &Adapter, descriptor: &DeviceDescriptor) -> Result<(Adapter, Device, Queue), String> {
    let (device, queue) = pollster::block_on(adapter.request_device(descriptor)).map_err(|error| error.to_string())?;
    let filters = [wgpu::ErrorFilter::Validation, wgpu::ErrorFilter::Internal, wgpu::ErrorFilter::OutOfMemory];
    let scopes = filters.map(|filter| device.push_error_scope(filter));
    Pipelines::new(&device);
    let errors: Vec<wgpu::Error> =
        scopes.into_iter().rev().filter_map(|scope| pollster::block_on(scope.pop())).collect();
    errors.first().map_or(Ok((adapter.clone(), device, queue)), |error| Err(error.to_string()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_failing_adapter_is_passed_over_and_every_failure_is_told() {
        let attempt =
            |name: &'static str| if name.starts_with("good") { Ok(name) } else { Err(format!("{name} failed")) };
        assert_eq!(first_success(vec!["bad", "good", "good too"], attempt), Ok("good"));
        assert_eq!(first_success(vec!["bad", "worse"], attempt), Err("bad failed; worse failed".into()));
    }
}
