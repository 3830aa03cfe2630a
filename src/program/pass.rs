//! One pass of a schedule, as a launch of the pass kernel.

use super::halo::HaloPlan;
use super::launch_shape::LaunchShape;
use super::schedule::{Pass, Schedule};
use super::step::{Partials, Steps};
use super::trace::{Factor, Id, Node, Operation};
use super::workspace::Scratch;
use super::{Program, Slot, Stage, Workspace};
use crate::backend::{Command, Stream};
use crate::kernel::parameters::*;
use crate::kernel::{self, Spec, Variant};
use crate::{Precision, Result, Shape, Spinor};
use bytemuck::Zeroable;

/// Per site: two 6 x 6 Hermitian matrices times vectors.
pub const CLOVER_FLOPS: usize = 504;

struct Builder<'a> {
    pass: &'a Pass,
    spec: PassSpec,
    args: PassArgs,
    fields: Vec<Spinor>,
    coefficients: usize,
    /// The vector that each register holds.
    registers: [Option<Id>; MAX_REGISTERS],
}

impl Builder<'_> {
    fn push(&mut self, instruction: Instruction) {
        self.spec.instructions[self.spec.instruction_count as usize] = instruction;
        self.spec.instruction_count += 1;
    }

    fn field(&mut self, field: &Spinor) -> i32 {
        let slot = self.fields.iter().position(|known| known.is_same_view(field)).unwrap_or_else(|| {
            self.fields.push(field.clone());
            self.fields.len() - 1
        });
        (self.spec.precision[slot], self.args.fields[slot]) = (field.precision().code(), field.code());
        slot as i32
    }

    fn coefficient(&mut self, address: u64, constant: f64) -> i32 {
        self.args.coefficients[self.coefficients] = Coefficient { address, constant: [constant, 0.0] };
        self.coefficients += 1;
        self.coefficients as i32 - 1
    }

    fn claim_register(&mut self, id: Id) -> i32 {
        let register = self.registers.iter().position(Option::is_none).expect("the schedule leaves room");
        self.registers[register] = Some(id);
        self.spec.register_count = self.spec.register_count.max(register as i32 + 1);
        register as i32
    }

    /// The register of a vector, which is loaded at its first use.
    fn register(&mut self, id: Id) -> i32 {
        if let Some(register) = self.registers.iter().position(|&held| held == Some(id)) {
            return register as i32;
        }
        let (out, slot) = (self.claim_register(id), self.field(&self.pass.homes[&id]));
        self.push(Instruction { code: PASS_LOAD, out, slot, ..Default::default() });
        out
    }

    fn emit(&mut self, id: Id, node: &Node, steps: &mut Steps) {
        let mut input =
            |k: usize| node.inputs.get(k).filter(|_| !node.is_hop()).map_or(0, |&input| self.register(input));
        let (a, b) = (input(0), input(1));
        let mut instruction = Instruction { a, b, flags: if node.complex { COMPLEX } else { 0 }, ..Default::default() };
        (instruction.code, instruction.slot) = match node.operation {
            // Stores wait for the end, so that no load has to wait for them.
            Operation::Store(_) => return,
            Operation::Hop { .. } => (PASS_HOP, self.field(&self.pass.homes[&node.inputs[0]])),
            Operation::Clover { twist: 0.0, inverse, .. } => {
                instruction.b = inverse.into();
                (PASS_CLOVER, 0)
            }
            Operation::Clover { twist, inverse, .. } => {
                instruction.flags = TWISTED | if inverse { SOLVE } else { 0 };
                (PASS_CLOVER, self.coefficient(0, twist))
            }
            Operation::Local { code, slot, factor: None } => (code, slot),
            Operation::Local { code, factor: Some(Factor::Constant(value)), .. } => (code, self.coefficient(0, value)),
            Operation::Local { code, factor: Some(Factor::Scalar { id, negated }), .. } => {
                instruction.flags |= FROM_DEVICE | if negated { NEGATED } else { 0 };
                (code, self.coefficient(steps.coefficient_address(id), 0.0))
            }
            Operation::Sum(code) => (code, self.spec.row_count),
            _ => unreachable!("the schedule puts only these in a pass"),
        };
        self.spec.row_count += node.rows() as i32;
        if node.rows() == 0 {
            instruction.out = self.claim_register(id);
        }
        self.push(instruction);
    }

    fn emit_all(&mut self, nodes: &[Node], steps: &mut Steps) {
        let pass = self.pass;
        let stored = pass.nodes.iter().filter_map(|&id| Some((nodes[id].inputs[0], nodes[id].stored_field()?)));
        let stores: Vec<_> = stored.chain(pass.spills.iter().map(|(id, field)| (*id, field))).collect();
        for (position, &id) in pass.nodes.iter().enumerate() {
            self.emit(id, &nodes[id], steps);
            let later = &pass.nodes[position + 1..];
            let needed = |held: Id| {
                stores.iter().any(|&(id, _)| id == held) || later.iter().any(|&id| nodes[id].inputs.contains(&held))
            };
            self.registers.iter_mut().for_each(|register| _ = register.take_if(|held| !needed(*held)));
        }
        let clovers = self.spec.instructions.iter_mut().filter(|instruction| instruction.code == PASS_CLOVER);
        clovers.rev().skip(1).for_each(|instruction| instruction.flags |= REUSED);
        for (id, field) in stores {
            let (a, slot) = (self.register(id), self.field(field));
            self.push(Instruction { code: PASS_STORE, a, slot, ..Default::default() });
        }
    }
}

fn site_flops(node: &Node, shape: Shape) -> usize {
    let per_real = shape.site_reals() << usize::from(node.complex);
    match &node.operation {
        Operation::Hop { stencil, .. } => stencil.flops(shape.spins),
        Operation::Clover { .. } => CLOVER_FLOPS,
        Operation::Local { code: PASS_SCALE, .. } => per_real,
        Operation::Local { code: PASS_ADD_SCALED, .. } | Operation::Sum(_) => 2 * per_real,
        _ => 0,
    }
}

pub(super) fn compile(
    schedule: &Schedule,
    number: usize,
    steps: &mut Steps,
    workspace: &Workspace,
    precision: Precision,
    gate: Option<Slot>,
) -> Result<Program> {
    let (context, shape, pass) = (&workspace.context, workspace.shape, &schedule.passes[number]);
    let nodes = || pass.nodes.iter().map(|&id| (id, &schedule.nodes[id]));
    let mut builder = Builder {
        pass,
        spec: Zeroable::zeroed(),
        args: Zeroable::zeroed(),
        fields: Vec::new(),
        coefficients: 0,
        registers: [None; _],
    };
    builder.emit_all(schedule.nodes, steps);
    let Builder { mut spec, mut args, fields, .. } = builder;
    (spec.shape, spec.sites, spec.gated) =
        (shape.code(), shape.lattice.sites_per_parity() as i32, gate.is_some().into());
    (args.parity, args.gate) = (pass.parity.unwrap_or_default() as i32, gate.map_or(0, |slot| slot.0));

    let mut program = Program::new(context);
    let mut halo = None;
    for (_, node) in nodes() {
        program.flops += (site_flops(node, shape) * shape.member_sites()) as f64;
        match &node.operation {
            Operation::Hop { stencil, parity, dagger } => {
                (spec.hop, args.hop) = stencil.code(*dagger);
                for (set, gauge) in stencil.link_sets().enumerate() {
                    let links = gauge.links_for(precision, LaunchShape::link_reals(context, shape))?;
                    (spec.hop.links[set], args.hop.links[set]) = (links.format(), links.code());
                    program.keep(links);
                }
                halo =
                    HaloPlan::new(stencil, &pass.homes[&node.inputs[0]], parity.other(), &mut spec.hop, &mut args.hop)?;
            }
            Operation::Clover { clover, twist, inverse, .. } => {
                let (precision, stored_inverse) = (precision.min(clover.precision()), *inverse && *twist == 0.0);
                if *inverse && !stored_inverse && clover.needs_pivoting(*twist)? {
                    let solves = |op: &&mut Instruction| op.code == PASS_CLOVER && op.flags & SOLVE != 0;
                    spec.instructions.iter_mut().filter(solves).for_each(|op| op.flags |= PIVOTED);
                }
                let blocks = clover.blocks(precision, stored_inverse)?;
                (spec.clover_precision, args.clover[usize::from(stored_inverse)]) =
                    (precision.code(), blocks.address());
                program.keep(blocks);
            }
            _ => {}
        }
    }

    let tiles = shape.lattice.tiles_per_parity();
    let row_tiles = tiles + halo.as_ref().map_or(0, |halo| kernel::tiles_for(halo.boundary_sites));
    args.row_tiles = row_tiles as i32;
    if pass.rows > 0 {
        let length = shape.member_vectors() * row_tiles;
        let row_bytes = 8 * shape.batch * length;
        let rows = workspace.scratch(Scratch::RowsOfPass(number), pass.rows * row_bytes)?;
        (0..pass.rows).for_each(|row| args.rows[row] = rows.address() + (row * row_bytes) as u64);
        let mut row = 0;
        for (id, node) in nodes().filter(|(_, node)| node.rows() > 0) {
            steps.partials.insert(id, Partials { address: args.rows[row], length });
            row += node.rows();
        }
        program.keep(rows);
    }

    let operator_precisions = [spec.clover_precision, spec.hop.links[0].precision, spec.hop.links[1].precision];
    let double =
        precision == Precision::Double || spec.precision.iter().chain(&operator_precisions).any(|&code| code == DOUBLE);
    let variant = Variant { double, spins: shape.spins as usize };
    let reversed = context.next_sweep_is_reversed();
    let launch = |mut spec: PassSpec, args: &PassArgs| {
        let LaunchShape { warps, blocks } = LaunchShape::choose(context, shape, double, &mut spec);
        let mut launch = spec.launch(args, warps);
        (launch.kernel.variant, launch.kernel.blocks, launch.reversed) = (variant, blocks, reversed);
        launch
    };
    match halo {
        None => program.push(Stage::Commands(vec![Command::Launch(Stream::Main, launch(spec, &args))])),
        Some(halo) => {
            let interior = launch(PassSpec { region: REGION_INTERIOR, ..spec }, &args);
            let on_boundary = PassArgs { first_row_tile: tiles as i64, boundary: halo.boundary.address(), ..args };
            let boundary =
                launch(PassSpec { region: REGION_BOUNDARY, sites: halo.boundary_sites as i32, ..spec }, &on_boundary);
            halo.overlap(&mut program, interior, boundary);
        }
    }
    program.keep(fields);
    Ok(program)
}
