// Replays an sc or tso witness on a machine with a core for each thread. A core has a store buffer (under
// tso) and a cache kept coherent by MESI, with one line for each variable.
'use strict';

// A tso witness lists each write and unlock where it leaves the store buffer. It enters the buffer as late as it can:
// just before that, or before the next step of its thread.
function scheduleOf(witness) {
  const steps = witness.steps.map((step, index) => ({ ...step, index, value: step.kind === 'unlock' ? 'free' : step.value }));
  const isBuffered = (step) => witness.buffers && step.shown && ['write', 'unlock'].includes(step.kind) && !step.atomic;
  const waiting = witness.threads.map((_, thread) =>
    steps.filter((step) => isBuffered(step) && step.thread === thread).sort((a, b) => a.position - b.position));
  const moves = [];
  for (const step of steps.filter((it) => it.shown)) {
    const queue = waiting[step.thread];
    while (queue.length > 0 && queue[0].position <= step.position) moves.push({ kind: 'buffer', step: queue.shift() });
    moves.push({ kind: isBuffered(step) ? 'drain' : 'execute', step });
  }
  return moves;
}

class Machine {
  constructor(witness) {
    this.threads = witness.threads;
    this.buffers = witness.threads.map(() => []);
    this.lines = new Map();
    for (const step of witness.steps) {
      const isMonitor = step.kind === 'lock' || step.kind === 'unlock';
      if (!step.shown || this.lines.has(step.cell) || !(isMonitor || step.kind === 'read' || step.kind === 'write')) continue;
      const initial = witness.steps.find((it) => it.kind === 'initial' && it.cell === step.cell);
      const value = isMonitor ? 'free' : initial ? initial.value : step.kind === 'read' ? step.value : 'default';
      this.lines.set(step.cell, { name: step.variable, memory: value, caches: witness.threads.map(() => ({ state: 'I' })) });
    }
  }

  // Makes one move, and says what happened.
  play({ kind, step }) {
    const core = step.thread;
    const who = this.threads[core];
    if (kind === 'buffer') {
      this.buffers[core].push(step);
      return `${who} ${step.action}. The write waits in its store buffer, where no other core can see it.`;
    }
    if (kind === 'drain') {
      this.buffers[core].shift();
      return `${step.variable} = ${step.value} leaves the store buffer of ${who}. ${this.write(core, step.cell, step.value)}`;
    }
    let effect = '';
    if (step.kind === 'read') effect = this.read(core, step);
    if (step.kind === 'write') effect = this.write(core, step.cell, step.value);
    if (step.kind === 'lock') effect = this.write(core, step.cell, 'held');
    if (step.kind === 'unlock') effect = this.write(core, step.cell, 'free');
    if (step.kind === 'fence') effect = this.buffers[core].length === 0 ? 'Its store buffer is empty.' : '';
    return `${who}: ${step.action}. ${effect}`;
  }

  holders(line, core) {
    return line.caches.filter((cache, other) => other !== core && cache.state !== 'I');
  }

  read(core, step) {
    if (this.buffers[core].some((write) => write.cell === step.cell)) return 'The value comes from its own store buffer.';
    const line = this.lines.get(step.cell);
    const hit = line.caches[core].state !== 'I';
    const others = this.holders(line, core);
    const owner = others.find((cache) => cache.state === 'M');
    if (owner) line.memory = owner.value;
    if (!hit) {
      for (const cache of others) cache.state = 'S';
      line.caches[core] = { state: others.length > 0 ? 'S' : 'E', value: line.memory };
    }
    // A locked instruction takes the line for itself, even if it then writes nothing.
    if (step.atomic && line.caches[core].state === 'S') {
      for (const cache of others) cache.state = 'I';
      line.caches[core].state = 'E';
    }
    if (hit) return 'Its cache already holds the line.';
    return owner ? 'The core that modified the line writes it back and passes it on.' : 'The line is fetched from memory.';
  }

  write(core, cell, value) {
    const line = this.lines.get(cell);
    const others = this.holders(line, core);
    for (const cache of others) {
      if (cache.state === 'M') line.memory = cache.value;
      cache.state = 'I';
    }
    line.caches[core] = { state: 'M', value };
    return others.length > 0 ? 'The other copies of the line are invalidated, and it becomes Modified.' : 'The line becomes Modified.';
  }
}
