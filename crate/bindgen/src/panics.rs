//! In a browser a panic composes a message that nothing prints, and then traps. The message only adds to the download.

use walrus::ir::{Instr, InstrSeq, Unreachable, VisitorMut, dfs_pre_order_mut};
use walrus::{FunctionId, Module};

/// Replaces with a trap each call into the standard library that never returns.
pub fn trap_at_once(module: &mut Module) {
    let is_standard = |name: &str| matches!(name.split([':', '[']).next(), Some("core" | "alloc" | "std"));
    let standard = module.funcs.iter().filter(|function| function.name.as_deref().is_some_and(is_standard));
    let mut cutter = Cutter { standard: standard.map(|function| function.id()).collect() };
    for (_, function) in module.funcs.iter_local_mut() {
        dfs_pre_order_mut(&mut cutter, function, function.entry_block());
    }
    walrus::passes::gc::run(module);
}

struct Cutter {
    standard: std::collections::HashSet<FunctionId>,
}

impl VisitorMut for Cutter {
    fn start_instr_seq_mut(&mut self, block: &mut InstrSeq) {
        for next in 1..block.len() {
            if let (Instr::Call(call), Instr::Unreachable(_)) = (&block[next - 1].0, &block[next].0)
                && self.standard.contains(&call.func)
            {
                block[next - 1].0 = Unreachable {}.into();
            }
        }
    }
}
