//! The stream and event pool, and the enqueueing of commands on it.

use super::driver::{self, Device, Event, Owned, cu};
use crate::Result;
use crate::backend::{Command, Recording, Stream};
use crate::kernel::{Launch, parameters::TILE};
use cudarc::driver::sys;
use parking_lot::Mutex;
use std::ptr::null_mut;
use std::sync::Arc;

struct Side {
    stream: driver::Stream,
    fork: Event,
    join: Event,
}

pub struct Streams {
    device: Arc<Device>,
    pub main: Arc<driver::Stream>,
    side: Mutex<Option<Arc<Side>>>,
}

impl Streams {
    pub fn new(device: Arc<Device>) -> Result<Self> {
        Ok(Self { main: Arc::new(driver::stream(&device, 0)?), device, side: Mutex::default() })
    }

    fn side(&self) -> Result<Arc<Side>> {
        let mut side = self.side.lock();
        if let Some(side) = &*side {
            return Ok(side.clone());
        }
        let event = || driver::event(&self.device, false);
        Ok(side
            .insert(Arc::new(Side { stream: driver::stream(&self.device, -100)?, fork: event()?, join: event()? }))
            .clone())
    }

    pub fn keep_side(&self, keep: bool) -> Result<()> {
        if keep {
            return self.side().map(drop);
        }
        *self.side.lock() = None;
        Ok(())
    }

    pub fn raw(&self, stream: Stream) -> Result<sys::CUstream> {
        Ok(if stream == Stream::Main { self.main.raw } else { self.side()?.stream.raw })
    }

    /// `functions` are those of the launches, in order. With `overlap`, a kernel that follows a
    /// kernel is scheduled before that one ends.
    pub fn enqueue(&self, commands: &[Command], functions: &[sys::CUfunction], overlap: bool) -> Result<()> {
        let (mut functions, mut after_kernel) = (functions.iter(), false);
        for command in commands {
            let main_kernel = matches!(command, Command::Launch(Stream::Main, _));
            match *command {
                Command::Launch(stream, ref work) => {
                    let function = *functions.next().expect("a function for each launch");
                    launch(work, function, self.raw(stream)?, overlap && main_kernel && after_kernel)
                }
                Command::Copy { stream, to, from, bytes } => {
                    let stream = self.raw(stream)?;
                    cu!(cuMemcpyAsync(to, from, bytes, stream))
                }
                Command::Zero { address, bytes } => cu!(cuMemsetD8Async(address, 0, bytes, self.main.raw)),
                Command::Fork => self.side().and_then(|side| wait(&side.stream, &self.main, &side.fork)),
                Command::Join => self.side().and_then(|side| wait(&self.main, &side.stream, &side.join)),
            }?;
            after_kernel = main_kernel;
        }
        Ok(())
    }

    pub fn capture(&self, commands: &[Command], functions: &[sys::CUfunction], overlap: bool) -> Result<Graph> {
        if commands.iter().any(|command| matches!(command, Command::Fork)) {
            self.side()?;
        }
        cu!(cuStreamBeginCapture_v2(self.main.raw, sys::CUstreamCaptureMode::CU_STREAM_CAPTURE_MODE_THREAD_LOCAL))?;
        let enqueued = self.enqueue(commands, functions, overlap);
        let graph = Owned::new(&self.device, sys::cuGraphDestroy, |raw| cu!(cuStreamEndCapture(self.main.raw, raw)));
        let graph = enqueued.and(graph)?;
        let flags = sys::CUgraphInstantiate_flags::CUDA_GRAPH_INSTANTIATE_FLAG_USE_NODE_PRIORITY.0.into();
        let runnable = Owned::new(&self.device, sys::cuGraphExecDestroy, |raw| {
            cu!(cuGraphInstantiateWithFlags(raw, graph.raw, flags))
        })?;
        Ok(Graph { runnable, stream: self.main.clone() })
    }
}

fn wait(waiter: &driver::Stream, awaited: &driver::Stream, event: &Event) -> Result<()> {
    cu!(cuEventRecord(event.raw, awaited.raw))?;
    cu!(cuStreamWaitEvent(waiter.raw, event.raw, 0))
}

fn launch(work: &Launch, function: sys::CUfunction, stream: sys::CUstream, overlap: bool) -> Result<()> {
    let mut attribute = sys::CUlaunchAttribute {
        id: sys::CUlaunchAttributeID::CU_LAUNCH_ATTRIBUTE_PROGRAMMATIC_STREAM_SERIALIZATION,
        pad: [0; 4],
        value: sys::CUlaunchAttributeValue { programmaticStreamSerializationAllowed: 1 },
    };
    let block_warps = work.kernel.blocks.warps;
    let config = sys::CUlaunchConfig {
        gridDimX: work.warps.div_ceil(block_warps) as u32,
        gridDimY: 1,
        gridDimZ: 1,
        blockDimX: block_warps as u32 * TILE as u32,
        blockDimY: 1,
        blockDimZ: 1,
        sharedMemBytes: 0,
        hStream: stream,
        attrs: &mut attribute,
        numAttrs: overlap.into(),
    };
    let (mut warps, mut reversed) = (work.warps as i32, i32::from(work.reversed));
    let mut parameters = [work.args.as_ptr().cast_mut().cast(), (&raw mut warps).cast(), (&raw mut reversed).cast()];
    cu!(cuLaunchKernelEx(&config, function, parameters.as_mut_ptr(), null_mut()))
}

pub struct Graph {
    runnable: Owned<sys::CUgraphExec_st>,
    stream: Arc<driver::Stream>,
}

impl Recording for Graph {
    fn replay(&self) -> Result<()> {
        let _current = self.runnable.enter()?;
        cu!(cuGraphLaunch(self.runnable.raw, self.stream.raw))
    }
}
