// Builds the report from the JSON in #data. The address ends in #ROW or #ROW.STEP, so a view can be linked.
'use strict';

const byId = (id) => document.getElementById(id);
const report = JSON.parse(byId('data').textContent);
const view = { row: -1, witness: null, moves: [], move: 0 };

// Strings among the children become text nodes, never markup.
function make(tag, className, ...children) {
  const element = document.createElement(tag);
  if (className) element.className = className;
  element.append(...children);
  return element;
}

function fill(id, children) {
  const fragment = document.createDocumentFragment();
  for (const child of children) fragment.append(child);
  byId(id).replaceChildren(fragment);
}

const headingRow = (names) => make('tr', '', ...names.map((name) => make('th', '', name)));
const witnessesOf = (row) => report.witnesses.filter((witness) => witness.outcome === row.text);

function drawOutcomes() {
  const rows = report.rows.map((row, index) => {
    const marks = (row.violates ? '!' : '') + (row.weak ? '*' : '') + (row.satisfies ? '>' : '');
    const line = make('tr', row.violates ? 'violates' : row.weak ? 'weak' : '',
      make('td', 'code', marks),
      make('td', 'code', row.text, make('span', 'remark', row.remark)),
      ...row.answers.map((answer) => make('td', answer === 'yes' ? '' : 'no', answer)),
      ...row.counts.map((count) => make('td', 'count', count.toLocaleString('en'))));
    line.tabIndex = 0;
    line.onclick = () => selectRow(index);
    line.onkeydown = (event) => event.key === 'Enter' && selectRow(index);
    return line;
  });
  fill('outcomes', [headingRow(['', 'outcome', ...report.models.map((model) => model.name), ...report.runs]), ...rows]);
  byId('legend').textContent = [
    report.rows.some((row) => row.violates) && '! a violation',
    report.rows.some((row) => row.weak) && '* needs reordering: no interleaving of the threads gives it',
    report.rows.some((row) => row.satisfies) && `> satisfies ${report.question}`,
    report.rows.some((row) => row.answers.includes('?')) && '? not found, but the search was incomplete',
    report.omitted > 0 && `${report.omitted} more outcomes, none of them a violation, are left out`,
  ].filter(Boolean).join(' \u00b7 ');
}

function drawFindings() {
  fill('verdicts', report.models.map((model) =>
    make('tr', '', make('td', '', model.name), make('td', model.verdict, model.verdict), make('td', '', model.finding))));
  fill('remarks', report.remarks.map((remark) => make('li', '', remark)));
  fill('refutations', report.models.filter((model) => model.refutation).flatMap((model) =>
    [make('h2', '', `What ${model.name} has against ${report.question}`), make('pre', '', model.refutation)]));
}

function drawRepairs() {
  byId('repairs').hidden = report.repairs.length + report.repairRemarks.length === 0;
  fill('repairs', [make('h2', '', 'Repairs'), ...report.repairRemarks.map((remark) => make('p', '', remark)),
    ...report.repairs.flatMap((repair, index) =>
      [make('p', '', make('b', '', `${index + 1}. ${repair.description}`)), make('pre', '', repair.diff)])]);
}

function drawSources() {
  fill('sources', report.sources.flatMap((source, file) => {
    const listing = make('div', 'source code');
    source.text.replace(/\n$/, '').split('\n').forEach((text, index) => {
      const line = listing.appendChild(make('div', '', text));
      line.dataset.line = index + 1;
      line.id = `source${file}line${index + 1}`;
    });
    return [make('h2', '', source.path), listing];
  }));
}

// Marks a step in the trace, in the graph and in the source.
function highlight(index) {
  for (const element of document.querySelectorAll('.current')) element.classList.remove('current');
  const step = view.witness?.steps[index];
  if (!step) return;
  const line = byId(`source${step.source}line${step.line}`);
  for (const element of [byId(`trace${index}`), byId(`step${index}`), line]) element?.classList.add('current');
  if (line) line.parentElement.scrollTop = line.offsetTop - line.parentElement.clientHeight / 2;
}

function drawMachine(machine) {
  const cores = machine.threads.map((_, core) => core).filter((core) => view.moves.some((move) => move.step.thread === core));
  const buffers = make('tr', 'buffers', make('td', '', 'store buffer'), ...cores.map((core) => {
    const writes = machine.buffers[core].map((write) => make('span', 'pending code', `${write.variable} = ${write.value}`));
    return writes.length > 0 ? make('td', '', ...writes) : make('td', 'no', 'empty');
  }), make('td', ''));
  const lines = [...machine.lines.values()].map((line) => make('tr', 'code', make('td', '', line.name),
    ...cores.map((core) => line.caches[core]).map((cache) =>
      make('td', '', make('span', `state ${cache.state}`, cache.state), cache.state === 'I' ? '' : cache.value)),
    make('td', line.caches.some((cache) => cache.state === 'M') ? 'stale' : '', line.memory)));
  fill('machine', [headingRow(['', ...cores.map((core) => `core of ${machine.threads[core]}`), 'memory']), buffers, ...lines]);
}

function selectMove(move) {
  view.move = Math.max(0, Math.min(move, view.moves.length));
  const machine = new Machine(view.witness);
  let event = view.witness.buffers ? 'Every cache and store buffer starts empty.'
    : 'Every cache starts empty. This outcome needs no store buffer, so each write takes effect at once.';
  for (const played of view.moves.slice(0, view.move)) event = machine.play(played);
  byId('event').textContent = event;
  byId('counter').textContent = `${view.move} of ${view.moves.length}`;
  byId('slider').max = view.moves.length;
  byId('slider').value = view.move;
  byId('back').disabled = view.move === 0;
  byId('next').disabled = view.move === view.moves.length;
  drawMachine(machine);
  highlight(view.moves[view.move - 1]?.step.index);
  history.replaceState(null, '', `#${view.row}.${view.move}`);
}

function selectStep(index) {
  const move = view.moves.findIndex((it) => it.step.index === index && it.kind !== 'buffer');
  move >= 0 ? selectMove(move + 1) : highlight(index);
}

function selectWitness(witness) {
  const row = report.rows[view.row];
  view.witness = witness;
  view.moves = witness?.replays ? scheduleOf(witness) : [];
  byId('witness-title').textContent = witness ? `How it happens under ${witness.model}: ${row.text}` : `No execution was kept for ${row.text}`;
  const choices = witnessesOf(row);
  fill('witness-models', choices.length < 2 ? [] : choices.map((choice) => {
    const button = make('button', '', choice.model);
    button.setAttribute('aria-pressed', choice === witness);
    button.onclick = () => selectWitness(choice);
    return button;
  }));
  const remarks = witness ? witness.remarks : ['To see one, run jmmcheck with --why and a condition that describes this outcome.'];
  const undrawn = witness?.trace.length > 0 && !witness.picture ? ['This execution has no graph: it is too large, or Graphviz failed or ran out of time.'] : [];
  fill('witness-remarks', [...remarks, ...undrawn].map((remark) => make('li', '', remark)));
  fill('trace', (witness?.trace ?? []).map((entry, number) => {
    const line = make('tr', '', make('td', 'count no', `${number + 1}.`), make('td', '', entry.thread),
      make('td', 'no', entry.place), make('td', '', entry.action));
    line.id = `trace${entry.step}`;
    line.onclick = () => selectStep(entry.step);
    return line;
  }));
  // Graphviz has escaped every label in its picture.
  byId('graph').innerHTML = witness?.picture ?? '';
  byId('figure').hidden = !witness?.picture;
  for (const node of document.querySelectorAll('#graph .node')) node.onclick = () => selectStep(Number(node.id.slice('step'.length)));
  byId('stepper').hidden = view.moves.length === 0;
  view.moves.length > 0 ? selectMove(0) : highlight(-1);
}

function selectRow(index) {
  view.row = index;
  byId('outcomes').querySelector('.selected')?.classList.remove('selected');
  byId('outcomes').rows[index + 1].classList.add('selected');
  history.replaceState(null, '', `#${index}`);
  selectWitness(witnessesOf(report.rows[index])[0]);
}

// The linked row, or else the one that says the most.
function openFirstView() {
  const [row, move] = location.hash.slice(1).split('.').map((part) => parseInt(part, 10));
  const preferences = [(it) => it.violates, (it) => it.satisfies, (it) => it.weak, () => true];
  const best = preferences.map((fits) => report.rows.findIndex((it) => fits(it) && witnessesOf(it).length > 0));
  selectRow(report.rows[row] ? row : best.find((index) => index >= 0) ?? 0);
  if (move > 0 && view.moves.length > 0) selectMove(move);
}

document.title = `${report.test} - jmmcheck`;
byId('test').textContent = report.test;
byId('file').textContent = report.file;
byId('back').onclick = () => selectMove(view.move - 1);
byId('next').onclick = () => selectMove(view.move + 1);
byId('slider').oninput = () => selectMove(Number(byId('slider').value));
drawOutcomes();
drawFindings();
drawRepairs();
drawSources();
byId('figure').hidden = true;
if (report.rows.length > 0) openFirstView();
