//! A distribution whose parameters are arrays.

use std::marker::PhantomData;

use isorand_core::distributions::{Argument, Given};
use isorand_core::operand::{Encoding, Operand};

use crate::array::Reached;
use crate::catalog::AnySampler;
use crate::places::Places;
use crate::{DefaultFloatMode, Device, Dtype, Element, Error, Layout, Result, Sampler, Value};

/// One parameter of every element of a fill.
pub(crate) struct Column<'a> {
    pub operand: Operand,
    /// Where the first element's is, and the way to the others'.
    pub address: u64,
    pub layout: &'a Layout,
}

/// The parameters, broadcast. All that does not depend on the distribution's type is here.
struct Broadcast<'a> {
    values: Vec<Value<'a>>,
    is_whole: bool,
    /// For the whole shape, and for the part of it along which some parameter varies.
    layouts: Vec<Layout>,
    distinct_layouts: Vec<Layout>,
    distinct_shape: Vec<u64>,
}

impl<'a> Broadcast<'a> {
    fn new(values: Vec<Value<'a>>, names: &[&str], is_whole: bool, shape: &[u64]) -> Result<Self> {
        let mut distinct_shape = vec![1; shape.len()];
        for (array, name) in
            values.iter().zip(names).filter_map(|(value, name)| value.array().zip(Some(name)))
        {
            if is_whole && matches!(array.dtype().encoding(), Encoding::Float | Encoding::Brain) {
                return Err(Error::Argument(format!(
                    "{name} must hold integers, not {}",
                    array.dtype()
                )));
            }
            for (len, own) in distinct_shape.iter_mut().rev().zip(array.shape().into_iter().rev()) {
                *len = if own == 1 { *len } else { own };
            }
        }
        let layouts_for = |shape: &[u64]| -> Result<Vec<_>> {
            let layout = |(value, name): (&Value, &&str)| match value.array() {
                Some(array) => array.broadcast(name, shape),
                None => Layout::merged(shape.iter().map(|&len| (len, 0)), 0),
            };
            values.iter().zip(names).map(layout).collect()
        };
        let (layouts, distinct_layouts) = (layouts_for(shape)?, layouts_for(&distinct_shape)?);
        Ok(Self { values, is_whole, layouts, distinct_layouts, distinct_shape })
    }

    /// Gives `work` the parameters where `device` can read them.
    fn on<R>(
        &self,
        device: &Device,
        layouts: &[Layout],
        work: &mut dyn FnMut(&[Column]) -> Result<R>,
    ) -> Result<R> {
        let reach = |value: &Value<'a>| value.array().map(|array| array.on(device)).transpose();
        let reached: Vec<Option<Reached>> = self.values.iter().map(reach).collect::<Result<_>>()?;
        let column = |((value, reached), layout): ((&Value, &Option<Reached>), _)| Column {
            operand: value.operand(self.is_whole),
            address: reached.as_ref().map_or(0, |reached| reached.address),
            layout,
        };
        work(&self.values.iter().zip(&reached).zip(layouts).map(column).collect::<Vec<_>>())
    }

    /// Where they are cheapest to check: on the host unless a GPU holds some, and then not by it
    /// unless it does the fill.
    fn checker(&self, filler: &Device) -> Device {
        let on_gpu = |value: &Value| {
            value.array().is_some_and(|array| matches!(array.device(), Device::Cuda(_)))
        };
        let is_many = self.distinct_layouts[0].len() > 1 << 16;
        match filler {
            Device::Cuda(_) if !is_many && !self.values.iter().any(on_gpu) => Device::default(),
            _ => filler.clone(),
        }
    }

    /// The parameters of one of the distinct elements, and its index on each axis.
    fn element(&self, number: u64) -> Result<(Vec<Given>, Vec<u64>)> {
        let mut rest = number;
        let mut index: Vec<_> =
            self.distinct_shape.iter().rev().map(|len| (rest % len, rest /= len).0).collect();
        index.reverse();
        let given = |(value, layout): (&Value, &Layout)| {
            let (operand, mut bits) = (value.operand(self.is_whole), 0u64);
            let Some(array) = value.array() else { return Ok(operand.read(operand.bits)) };
            let mut one = array.clone();
            (one.address, one.axes) =
                (array.address.wrapping_add_signed(layout.offset_of(number)), Vec::new());
            let on_host = one.on(&Device::default())?;
            // SAFETY: an element has that many bytes, and at most eight.
            unsafe {
                (&raw mut bits)
                    .cast::<u8>()
                    .copy_from(on_host.address as *const u8, array.dtype().size())
            };
            Ok(operand.read(bits))
        };
        Ok((
            self.values.iter().zip(&self.distinct_layouts).map(given).collect::<Result<_>>()?,
            index,
        ))
    }
}

pub(crate) struct Varying<'a, T, D> {
    parameters: Broadcast<'a>,
    check: bool,
    sampler: PhantomData<(T, D)>,
}

impl<'a, T: Element, D: Sampler<T>> Varying<'a, T, D> {
    pub fn new(values: Vec<Value<'a>>, shape: &[u64], check: bool) -> Result<Self> {
        if values.is_empty() {
            return Err(Error::Argument(format!("{} has no parameters to broadcast", D::NAME)));
        }
        let names: Vec<_> = D::PARAMETERS.iter().map(|parameter| parameter.name).collect();
        let parameters = Broadcast::new(values, &names, D::Argument::IS_WHOLE, shape)?;
        Ok(Self { parameters, check, sampler: PhantomData })
    }

    fn check(&self, filler: &Device) -> Result<()> {
        let (parameters, device) = (&self.parameters, self.parameters.checker(filler));
        // SAFETY: the columns are in the device's memory.
        let first_bad =
            parameters.on(&device, &parameters.distinct_layouts, &mut |columns| unsafe {
                match &device {
                    Device::Cpu(cpu) => Ok(cpu.first_bad::<D>(columns)),
                    Device::Cuda(gpu) => gpu.first_bad(&D::kernels().check, columns),
                }
            })?;
        let Some(number) = first_bad else { return Ok(()) };
        let ((given, index), _mode) = (parameters.element(number)?, DefaultFloatMode::enter());
        D::narrow(|parameter| given[parameter])
            .1
            .map_err(|cause| Error::ParameterAt { cause, index })
    }
}

impl<T: Element, D: Sampler<T>> AnySampler for Varying<'_, T, D> {
    fn dtype(&self) -> Dtype {
        T::DTYPE
    }

    fn is_divisible(&self) -> bool {
        false
    }

    fn is_elementwise(&self) -> bool {
        true
    }

    unsafe fn fill_places(
        &self,
        device: &Device,
        places: Places,
        out: u64,
        layout: &Layout,
    ) -> Result<()> {
        let parameters = &self.parameters;
        if layout.len() != parameters.layouts[0].len() {
            return Err(Error::Layout("has not the shape that its parameters were broadcast to"));
        }
        let mut arrays = parameters.values.iter().filter_map(Value::array);
        let needs_the_host =
            self.check || arrays.any(|array| matches!(array.device(), Device::Cpu(_)));
        let _context = match device {
            Device::Cuda(gpu) if places.claim.is_some() && !needs_the_host => Some(gpu.enter()?),
            _ => device.begin()?,
        };
        if self.check {
            self.check(device)?;
        }
        // SAFETY: the caller's promise, and the columns are in the device's memory.
        parameters.on(device, &parameters.layouts, &mut |columns| unsafe {
            match device {
                Device::Cpu(cpu) => {
                    cpu.fill_varying::<T, D>(places, columns, out as *mut T, layout);
                    Ok(())
                }
                Device::Cuda(gpu) => {
                    gpu.fill_general::<T, D>(places, None, (columns, self.check), (out, layout))
                }
            }
        })
    }
}
