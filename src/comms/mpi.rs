//! The few MPI calls that the library makes, for the binary interfaces of Open MPI and of MPICH.

use super::{Fold, Place, Transfer};
use crate::{Error, Result};
use std::ffi::{c_int, c_void};
use std::ptr::null_mut;

#[cfg(open_mpi)]
mod abi {
    use std::ffi::{c_int, c_void};
    pub type Handle = usize;
    pub const NAME: &str = "Open MPI";
    pub const SHARED_MEMORY: c_int = 0;
    pub const IGNORE_STATUSES: *mut c_void = std::ptr::null_mut();

    macro_rules! handles {
        ($($name:ident = $symbol:ident),*) => {$(
            pub fn $name() -> Handle {
                unsafe extern "C" { static $symbol: u8; }
                &raw const $symbol as Handle
            }
        )*};
    }
    handles!(
        world = ompi_mpi_comm_world,
        byte = ompi_mpi_byte,
        double = ompi_mpi_double,
        sum = ompi_mpi_op_sum,
        max = ompi_mpi_op_max,
        no_info = ompi_mpi_info_null
    );
}

#[cfg(not(open_mpi))]
mod abi {
    use std::ffi::{c_int, c_void};
    pub type Handle = c_int;
    pub const NAME: &str = "MPICH";
    pub const SHARED_MEMORY: c_int = 1;
    pub const IGNORE_STATUSES: *mut c_void = std::ptr::without_provenance_mut(1);

    macro_rules! handles {
        ($($name:ident = $value:literal),*) => {$(pub fn $name() -> Handle { $value })*};
    }
    handles!(
        world = 0x4400_0000,
        byte = 0x4c00_010d,
        double = 0x4c00_080b,
        sum = 0x5800_0003,
        max = 0x5800_0001,
        no_info = 0x1c00_0000
    );
}

use abi::Handle;

unsafe extern "C" {
    fn MPI_Initialized(flag: *mut c_int) -> c_int;
    fn MPI_Finalized(flag: *mut c_int) -> c_int;
    fn MPI_Abort(comm: Handle, status: c_int) -> c_int;
    fn MPI_Comm_dup(comm: Handle, new: *mut Handle) -> c_int;
    fn MPI_Comm_split_type(comm: Handle, kind: c_int, key: c_int, info: Handle, new: *mut Handle) -> c_int;
    fn MPI_Comm_free(comm: *mut Handle) -> c_int;
    fn MPI_Comm_rank(comm: Handle, rank: *mut c_int) -> c_int;
    fn MPI_Comm_size(comm: Handle, size: *mut c_int) -> c_int;
    fn MPI_Reduce(
        from: *const f64,
        to: *mut f64,
        count: c_int,
        kind: Handle,
        op: Handle,
        root: c_int,
        comm: Handle,
    ) -> c_int;
    fn MPI_Bcast(data: *mut f64, count: c_int, kind: Handle, root: c_int, comm: Handle) -> c_int;
    fn MPI_Isend(
        data: *const u8,
        count: c_int,
        kind: Handle,
        to: c_int,
        tag: c_int,
        comm: Handle,
        request: *mut Handle,
    ) -> c_int;
    fn MPI_Irecv(
        data: *mut u8,
        count: c_int,
        kind: Handle,
        from: c_int,
        tag: c_int,
        comm: Handle,
        request: *mut Handle,
    ) -> c_int;
    fn MPI_Waitall(count: c_int, requests: *mut Handle, statuses: *mut c_void) -> c_int;
}

macro_rules! mpi {
    ($function:ident($($argument:expr),*)) => {{
        // SAFETY: the prototypes are the standard's, and each buffer holds its count.
        let status = unsafe { $function($($argument),*) };
        if status == 0 { Ok(()) } else { Err(Error::Backend(format!("{} failed with status {status}", stringify!($function)))) }
    }};
}

/// The size of an `MPI_Comm`.
pub const COMMUNICATOR_BYTES: usize = size_of::<Handle>();

fn running() -> bool {
    let (mut started, mut ended) = (0, 0);
    mpi!(MPI_Initialized(&mut started)).and(mpi!(MPI_Finalized(&mut ended))).is_ok() && started != 0 && ended == 0
}

/// A communicator of the library's own, whose messages cannot meet the caller's.
pub struct Communicator(Handle);

impl Communicator {
    /// A copy of the communicator at `handle`, or of the world. None if MPI is not running.
    ///
    /// # Safety
    /// `handle` is the address of an `MPI_Comm`.
    pub unsafe fn duplicate(handle: Option<*const c_void>) -> Result<Option<(Self, Place)>> {
        if !running() {
            return Ok(None);
        }
        // SAFETY: the caller vouches for the address.
        let theirs = handle.map_or(abi::world(), |handle| unsafe { handle.cast::<Handle>().read_unaligned() });
        let (mut ours, mut node, mut rank, mut ranks, mut rank_on_node) = (0, 0, 0, 0, 0);
        mpi!(MPI_Comm_dup(theirs, &mut ours))?;
        let communicator = Self(ours);
        mpi!(MPI_Comm_rank(ours, &mut rank))?;
        mpi!(MPI_Comm_size(ours, &mut ranks))?;
        mpi!(MPI_Comm_split_type(ours, abi::SHARED_MEMORY, rank, abi::no_info(), &mut node))?;
        let node = Self(node);
        mpi!(MPI_Comm_rank(node.0, &mut rank_on_node))?;
        Ok(Some((
            communicator,
            Place { rank: rank as usize, ranks: ranks as usize, rank_on_node: rank_on_node as usize },
        )))
    }

    pub fn describe() -> String {
        format!("built for {}", abi::NAME)
    }

    /// One rank folds and tells the rest, since `MPI_Allreduce` need not give all the same bits.
    pub fn fold(&self, values: &mut [f64], rule: Fold) -> Result<()> {
        let (ours, count) = (values.to_vec(), values.len() as c_int);
        let op = if rule == Fold::Sum { abi::sum() } else { abi::max() };
        mpi!(MPI_Reduce(ours.as_ptr(), values.as_mut_ptr(), count, abi::double(), op, 0, self.0))?;
        mpi!(MPI_Bcast(values.as_mut_ptr(), count, abi::double(), 0, self.0))
    }

    pub fn exchange(&self, transfers: &[Transfer], meanwhile: &dyn Fn()) -> Result<()> {
        let count = |transfer: &Transfer| {
            let too_long =
                |_| Error::Invalid(format!("a halo message of {} bytes is past MPI's limit of 2 GiB", transfer.bytes));
            c_int::try_from(transfer.bytes).map_err(too_long)
        };
        let counts = transfers.iter().map(count).collect::<Result<Vec<_>>>()?;
        let mut requests = vec![0; 2 * transfers.len()];
        let (receives, sends) = requests.split_at_mut(transfers.len());
        for ((t, &count), request) in transfers.iter().zip(&counts).zip(receives) {
            mpi!(MPI_Irecv(
                t.receive as *mut u8,
                count,
                abi::byte(),
                t.from as c_int,
                t.tag as c_int,
                self.0,
                request
            ))?;
        }
        for ((t, &count), request) in transfers.iter().zip(&counts).zip(sends) {
            mpi!(MPI_Isend(t.send as *const u8, count, abi::byte(), t.to as c_int, t.tag as c_int, self.0, request))?;
        }
        meanwhile();
        mpi!(MPI_Waitall(requests.len() as c_int, requests.as_mut_ptr(), abi::IGNORE_STATUSES))
    }
}

impl Drop for Communicator {
    fn drop(&mut self) {
        if running() {
            let _ = mpi!(MPI_Comm_free(&mut self.0));
        }
    }
}

/// Ends every rank with this exit status.
pub fn abort_all(status: i32) -> ! {
    if running() {
        // SAFETY: a null stream means all of them.
        unsafe { libc::fflush(null_mut()) };
        // MPICH's launcher drops what it has not yet forwarded, which would be the error message.
        std::thread::sleep(std::time::Duration::from_secs(1));
        let _ = mpi!(MPI_Abort(abi::world(), status));
    }
    std::process::exit(status)
}
