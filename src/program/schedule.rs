//! Cuts a trace into passes, and finds a field for each vector that goes from one pass to another.

use super::Workspace;
use super::trace::{Id, Node, Operation};
use crate::kernel::parameters::{MAX_COEFFICIENTS, MAX_REGISTERS, MAX_ROWS};
use crate::{Parity, Precision, Result, Spinor};
use std::collections::HashMap;

#[derive(Default)]
pub(super) struct Pass {
    pub nodes: Vec<Id>,
    /// Set by the first hop or clover term.
    pub parity: Option<Parity>,
    /// The vectors that it takes from memory.
    pub imports: Vec<Id>,
    pub homes: HashMap<Id, Spinor>,
    /// The vectors that it leaves in temporaries for later passes.
    pub spills: Vec<(Id, Spinor)>,
    pub rows: usize,
}

pub(super) struct Schedule<'a> {
    pub nodes: &'a [Node],
    pub passes: Vec<Pass>,
    live: Vec<bool>,
    /// The number of passes that must have run before a node's value is in memory or can be folded.
    ready: Vec<usize>,
}

fn parity_of(node: &Node) -> Option<Parity> {
    match node.operation {
        Operation::Hop { parity, .. } | Operation::Clover { parity, .. } => Some(parity),
        _ => None,
    }
}

/// The nodes that a store or a write depends on.
fn live_nodes(nodes: &[Node]) -> Vec<bool> {
    let mut live: Vec<_> =
        nodes.iter().map(|node| matches!(node.operation, Operation::Store(_) | Operation::Write(_))).collect();
    for (id, node) in nodes.iter().enumerate().rev() {
        if live[id] {
            node.inputs.iter().copied().chain(node.coefficient()).for_each(|input| live[input] = true);
        }
    }
    live
}

impl<'a> Schedule<'a> {
    pub fn new(nodes: &'a [Node], workspace: &Workspace, precision: Precision) -> Result<Self> {
        let mut schedule = Self { nodes, passes: Vec::new(), live: live_nodes(nodes), ready: vec![0; nodes.len()] };
        for id in 0..nodes.len() {
            if schedule.live[id] {
                schedule.place(id);
            }
        }
        schedule.find_homes(workspace, precision)?;
        Ok(schedule)
    }

    fn place(&mut self, id: Id) {
        use Operation::*;
        let node = &self.nodes[id];
        if let Load(_) | Read(_) | Write(_) | Constant(_) | Arithmetic(_) = node.operation {
            self.ready[id] = node.inputs.iter().map(|&input| self.ready[input]).max().unwrap_or(0);
            return;
        }
        if !self.passes.last().is_some_and(|pass| self.fits(pass, node)) {
            self.passes.push(Pass::default());
        }
        self.ready[id] = self.passes.len();
        let pass = self.passes.last_mut().expect("one was just made");
        for &input in &node.inputs {
            if self.ready[input] < self.ready[id] && !pass.imports.contains(&input) {
                pass.imports.push(input);
            }
        }
        pass.nodes.push(id);
        pass.parity = pass.parity.or(parity_of(node));
        pass.rows += node.rows();
    }

    /// Whether `node` can join the latest pass.
    fn fits(&self, pass: &Pass, node: &Node) -> bool {
        let vectors = pass.nodes.iter().filter(|&&id| self.nodes[id].rows() == 0).count();
        let has_room = vectors < MAX_COEFFICIENTS
            && vectors + pass.imports.len() + 3 <= MAX_REGISTERS
            && pass.rows + node.rows() <= MAX_ROWS;
        let waits_for_sum = node.coefficient().is_some_and(|id| self.ready[id] == self.passes.len());
        let other_parity = parity_of(node).zip(pass.parity).is_some_and(|(wanted, set)| wanted != set);
        // Other threads still read the hop's input.
        let spoils_hop = match (node.stored_field(), self.hop_input(pass).map(|id| &self.nodes[id].operation)) {
            (Some(field), Some(Operation::Load(input))) => field.overlaps(input),
            _ => false,
        };
        has_room && !(node.is_hop() || waits_for_sum || other_parity || spoils_hop)
    }

    fn hop_input(&self, pass: &Pass) -> Option<Id> {
        let first = &self.nodes[pass.nodes[0]];
        first.is_hop().then(|| first.inputs[0])
    }

    /// The last pass in which `id`, imported by pass `number`, must stay untouched. A pass stores
    /// last, so it may overwrite what it reads at the same site.
    fn needed_through(&self, id: Id, number: usize) -> usize {
        number + usize::from(self.hop_input(&self.passes[number]) == Some(id))
    }

    /// A field of the trace's own that holds vector `id` when pass `number` needs it.
    fn stored_home(&self, id: Id, number: usize, precision: Precision) -> Option<Spinor> {
        let stores = |passes: std::ops::Range<usize>| {
            let ids = self.passes[passes].iter().flat_map(|pass| &pass.nodes);
            ids.filter_map(|&store| Some((store, self.nodes[store].stored_field()?)))
        };
        let survives = |field: &Spinor, from| {
            !stores(from..self.needed_through(id, number)).any(|(_, other)| other.overlaps(field))
        };
        if let Operation::Load(field) = &self.nodes[id].operation {
            assert!(survives(field, 0), "a loaded vector is used after a store to its field");
            return Some(field.clone());
        }
        let holds = |&(store, field): &(Id, &Spinor)| {
            self.nodes[store].inputs == [id] && field.precision() >= precision && survives(field, self.ready[store])
        };
        stores(0..number).find(holds).map(|(_, field)| field.clone())
    }

    fn find_homes(&mut self, workspace: &Workspace, precision: Precision) -> Result<()> {
        let mut homeless = std::collections::BTreeMap::<Id, Vec<usize>>::new();
        for number in 0..self.passes.len() {
            for id in self.passes[number].imports.clone() {
                match self.stored_home(id, number, precision) {
                    Some(field) => drop(self.passes[number].homes.insert(id, field)),
                    None => homeless.entry(id).or_default().push(number),
                }
            }
        }
        // For each temporary, the first pass that may write it again.
        let mut free_from = Vec::new();
        for (id, readers) in homeless {
            let writer = self.ready[id] - 1;
            let temporary = free_from.iter().position(|&from| from <= writer).unwrap_or(free_from.len());
            free_from.resize(free_from.len().max(temporary + 1), 0);
            free_from[temporary] = self.needed_through(id, readers[readers.len() - 1]);
            let field = workspace.temporary(temporary, precision)?;
            for reader in readers {
                self.passes[reader].homes.insert(id, field.clone());
            }
            self.passes[writer].spills.push((id, field));
        }
        Ok(())
    }

    /// The scalars to work out after `passes` passes: coefficients as early as can be, and writes at the end.
    pub fn scalars_due(&self, passes: usize) -> Vec<Id> {
        let live = || self.nodes.iter().enumerate().filter(|&(id, _)| self.live[id]);
        if passes == self.passes.len() {
            return live()
                .filter(|(_, node)| matches!(node.operation, Operation::Write(_)))
                .map(|(id, _)| id)
                .collect();
        }
        let computed = |&id: &Id| self.ready[id] == passes && !matches!(self.nodes[id].operation, Operation::Read(_));
        live().filter_map(|(_, node)| node.coefficient()).filter(computed).collect()
    }
}
