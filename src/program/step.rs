//! The scalar nodes of a trace, as launches of the step kernel.

use super::trace::{Id, Node, Operation};
use super::workspace::Scratch;
use super::{Program, Slot, Stage, Workspace};
use crate::Result;
use crate::backend::{Command, Stream};
use crate::field::{Buffer, step_launch};
use crate::kernel::Launch;
use crate::kernel::parameters::*;
use bytemuck::Zeroable;
use std::collections::{BTreeSet, HashMap};
use std::ops::Range;
use std::sync::Arc;

/// A step with more partial sums than this folds them in up to `MAX_PARTS` parts first.
const LONG_ROWS: i32 = 24_000;
const MAX_PARTS: usize = 32;

/// Where a pass leaves the partial sums of a node. An imaginary part takes the next row.
#[derive(Clone, Copy)]
pub(super) struct Partials {
    pub address: u64,
    /// For one batch member.
    pub length: usize,
}

struct Step {
    passes_before: usize,
    spec: StepSpec,
    args: StepArgs,
    operands: usize,
    registers: HashMap<Id, i32>,
    /// The scratch slots to sum over the ranks afterwards.
    global: Option<Range<usize>>,
}

impl Step {
    fn new(passes_before: usize, gate: Option<Slot>) -> Self {
        let spec = StepSpec { rule: FOLD_SUM, gated: gate.is_some().into(), ..Zeroable::zeroed() };
        let args = StepArgs { gate: gate.map_or(0, |slot| slot.0), ..Zeroable::zeroed() };
        Self { passes_before, spec, args, operands: 0, registers: HashMap::new(), global: None }
    }

    /// A node takes up to three instructions, and each value may later need a store.
    fn has_room(&self) -> bool {
        2 * (self.spec.instruction_count as usize + 3) <= MAX_INSTRUCTIONS
            && self.spec.row_count as usize + 2 <= MAX_ROWS
    }

    /// One block would read long rows slowly, so first many blocks each fold a part of every row.
    fn fold_parts(&mut self, workspace: &Workspace) -> Result<Option<(Launch, Arc<Buffer>)>> {
        let (rows, batch) = (self.spec.row_count as usize, workspace.shape.batch);
        let lengths = &self.spec.row_length[..rows];
        if lengths.iter().sum::<i32>() <= LONG_ROWS {
            return Ok(None);
        }
        let divides_all = |parts: &usize| lengths.iter().all(|&length| (length as usize).is_multiple_of(*parts));
        let parts = (1..=MAX_PARTS).rev().find(divides_all).unwrap_or(1);
        let buffer = workspace.scratch(Scratch::Parts, 16 * MAX_ROWS * batch * MAX_PARTS)?;
        let mut first = Self::new(self.passes_before, None);
        for row in 0..rows {
            (first.spec.row_length[row], first.args.rows[row]) =
                (self.spec.row_length[row] / parts as i32, self.args.rows[row]);
            // Each part is a complex number, whose zero imaginary part does no harm in the sum.
            (self.spec.row_length[row], self.args.rows[row]) =
                (2 * parts as i32, buffer.address() + (16 * row * batch * parts) as u64);
            let a = first.push(Instruction { code: STEP_TOTAL, slot: row as i32, ..Default::default() }, None);
            first.push(Instruction { code: STEP_STORE, a, ..Default::default() }, Some(self.args.rows[row]));
        }
        first.spec.row_count = rows as i32;
        Ok(Some((step_launch(first.spec, &first.args, batch * parts), buffer)))
    }

    /// Appends an instruction, and returns the register that it sets.
    fn push(&mut self, mut instruction: Instruction, operand: Option<u64>) -> i32 {
        if let Some(operand) = operand {
            (instruction.slot, self.args.operands[self.operands]) = (self.operands as i32, operand);
            self.operands += 1;
        }
        instruction.out = self.spec.instruction_count;
        self.spec.instructions[instruction.out as usize] = instruction;
        self.spec.instruction_count += 1;
        instruction.out
    }
}

pub(super) struct Steps<'a> {
    nodes: &'a [Node],
    workspace: &'a Workspace,
    gate: Option<Slot>,
    steps: Vec<Step>,
    pub partials: HashMap<Id, Partials>,
    computed_in: HashMap<Id, usize>,
    scratch: Option<Arc<Buffer>>,
    spilled: Vec<Id>,
}

impl<'a> Steps<'a> {
    pub fn new(nodes: &'a [Node], workspace: &'a Workspace, gate: Option<Slot>) -> Result<Self> {
        let has_scalars =
            nodes.iter().any(|node| node.coefficient().is_some() || matches!(node.operation, Operation::Write(_)));
        let bytes = 16 * nodes.len() * workspace.shape.batch;
        let scratch = has_scalars.then(|| workspace.scratch(Scratch::Scalars, bytes)).transpose()?;
        let (steps, partials, computed_in, spilled) = Default::default();
        Ok(Self { nodes, workspace, gate, steps, partials, computed_in, scratch, spilled })
    }

    /// Where a coefficient of a pass lies.
    pub fn coefficient_address(&mut self, id: Id) -> u64 {
        match self.nodes[id].operation {
            Operation::Read(slot) => slot.0,
            _ => self.spill(id),
        }
    }

    /// Has the step that computes `id` leave it in a scratch slot.
    fn spill(&mut self, id: Id) -> u64 {
        let known = self.spilled.iter().position(|&other| other == id);
        let slot = known.unwrap_or(self.spilled.len());
        let address = self.scratch.as_ref().expect("the trace has scalars").address()
            + (16 * slot * self.workspace.shape.batch) as u64;
        if known.is_none() {
            self.spilled.push(id);
            let step = &mut self.steps[self.computed_in[&id]];
            step.push(Instruction { code: STEP_STORE, a: step.registers[&id], ..Default::default() }, Some(address));
        }
        address
    }

    /// The register of the latest step that holds `id`.
    fn register(&mut self, id: Id) -> i32 {
        let latest = self.steps.len() - 1;
        if !self.steps[latest].registers.contains_key(&id) {
            let address = self.spill(id);
            let register =
                self.steps[latest].push(Instruction { code: STEP_LOAD, ..Default::default() }, Some(address));
            self.steps[latest].registers.insert(id, register);
        }
        self.steps[latest].registers[&id]
    }

    fn emit(&mut self, passes_before: usize, id: Id) {
        let open = |step: &Step| step.passes_before == passes_before && step.global.is_none() && step.has_room();
        if !self.steps.last().is_some_and(open) {
            self.steps.push(Step::new(passes_before, self.gate));
        }
        let (node, latest) = (&self.nodes[id], self.steps.len() - 1);
        let mut input =
            |k: usize| node.inputs.get(k).filter(|_| node.rows() == 0).map_or(0, |&input| self.register(input));
        let (a, b) = (input(0), input(1));
        let step = &mut self.steps[latest];
        let slot = if node.rows() > 0 { step.spec.row_count } else { 0 };
        for part in 0..node.rows() {
            let (Partials { address, length }, row) = (self.partials[&id], slot as usize + part);
            (step.spec.row_length[row], step.args.rows[row]) =
                (length as i32, address + (8 * part * length * self.workspace.shape.batch) as u64);
            step.spec.row_count += 1;
        }
        let (code, operand) = match node.operation {
            Operation::Sum(_) => (STEP_TOTAL, None),
            Operation::Read(slot) => (STEP_LOAD, Some(slot.0)),
            Operation::Write(slot) => (STEP_STORE, Some(slot.0)),
            Operation::Constant(value) => (STEP_CONSTANT, Some(value.to_bits())),
            Operation::Arithmetic(code) => (code, None),
            _ => unreachable!("a vector is no scalar"),
        };
        let register =
            step.push(Instruction { code, flags: if node.complex { COMPLEX } else { 0 }, out: 0, a, b, slot }, operand);
        step.registers.insert(id, register);
        self.computed_in.insert(id, latest);
    }

    /// Works out `wanted`, and whatever they need that no earlier step has.
    pub fn compute(&mut self, passes_before: usize, mut wanted: Vec<Id>) {
        let mut needed = BTreeSet::new();
        while let Some(id) = wanted.pop() {
            if !self.computed_in.contains_key(&id) && needed.insert(id) && self.nodes[id].rows() == 0 {
                wanted.extend(&self.nodes[id].inputs);
            }
        }
        let (sums, mut rest): (Vec<Id>, Vec<Id>) = needed.into_iter().partition(|&id| self.nodes[id].rows() > 0);
        sums.iter().for_each(|&id| self.emit(passes_before, id));
        if self.workspace.context.grid().ranks() > 1 && !sums.is_empty() {
            let first = self.spilled.len();
            sums.iter().for_each(|&id| _ = self.spill(id));
            self.steps.last_mut().expect("the sums made one").global = Some(first..self.spilled.len());
        }
        rest.sort_by_key(|&id| matches!(self.nodes[id].operation, Operation::Write(_)));
        rest.into_iter().for_each(|id| self.emit(passes_before, id));
    }

    /// The whole program: each pass, with the steps around it.
    pub fn interleave(self, passes: Vec<Program>) -> Result<Program> {
        let (context, batch) = (&self.workspace.context, self.workspace.shape.batch);
        let (mut program, mut passes, mut done) = (Program::new(context), passes.into_iter(), 0);
        for mut step in self.steps {
            program = passes.by_ref().take(step.passes_before - done).fold(program, Program::then);
            done = step.passes_before;
            if let Some((launch, parts)) = step.fold_parts(self.workspace)? {
                program.push(Stage::Commands(vec![Command::Launch(Stream::Main, launch)]));
                program.keep(parts);
            }
            program
                .push(Stage::Commands(vec![Command::Launch(Stream::Main, step_launch(step.spec, &step.args, batch))]));
            if let Some((slots, scratch)) = step.global.zip(self.scratch.clone()) {
                program.push(Stage::GlobalSum(scratch, 2 * batch * slots.start..2 * batch * slots.end));
            }
        }
        program.keep(self.scratch);
        Ok(passes.fold(program, Program::then))
    }
}
