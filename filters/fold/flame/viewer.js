// Turns the still picture into a tool when a browser runs scripts. viewer_data.c writes its data.
'use strict';

const profile = JSON.parse(document.getElementById('profile').textContent);
const {names, colours, rowHeight, narrowest} = profile;

// A frame is an index into these columns. Callers come before their callees, and frame 0 is a
// root that is never drawn. `total` and `own` are the weights that widths stand for.
const {name: nameIndex, depth, paint, total, self: own, baseTotal, baseSelf} = profile.frames;
const ROOT = 0;
const count = depth.length;
const callerOf = new Int32Array(count);
const pastCallees = new Int32Array(count); // the first later frame that is not inside this one
const leftEdge = new Float64Array(count); // as a weight, from the left of the whole graph

const view = {
    zoomed: ROOT,
    selected: ROOT,
    search: '',
    matches: null, // what findMatches gave, or null with no search
    width: 0,
    rows: 0,
};

// ---- The tree

function linkFrames() {
    const open = [ROOT];
    const filled = new Float64Array(count);

    for (let frame = 1; frame < count; frame++) {
        while (open.length > depth[frame]) pastCallees[open.pop()] = frame;
        const caller = callerOf[frame] = open[open.length - 1];
        leftEdge[frame] = leftEdge[caller] + filled[caller];
        filled[caller] += total[frame];
        open.push(frame);
    }
    for (const frame of open) pastCallees[frame] = count;
}

function calleesOf(frame) {
    const callees = [];
    for (let next = frame + 1; next < pastCallees[frame]; next = pastCallees[next]) {
        callees.push(next);
    }
    return callees;
}

// The frames from the first row down to this one.
function pathTo(frame) {
    const path = [];
    for (; frame !== ROOT; frame = callerOf[frame]) path.push(frame);
    return path.reverse();
}

const fullName = frame => names[nameIndex[frame]][0];
const shortName = frame => names[nameIndex[frame]][names[nameIndex[frame]].length - 1];
const hasVanished = frame => paint[frame] === profile.vanishedPaint;
const isInside = (frame, outer) => frame >= outer && frame < pastCallees[outer];
const wholeWeight = hasVanished(1) ? 0 : total[1];

// ---- Search

// Returns, for each frame, whether it matches and whether it or a frame inside it does.
function findMatches(search) {
    const anyCase = search.startsWith('(?i)');
    const pattern = new RegExp(anyCase ? search.slice(4) : search, anyCase ? 'i' : '');
    const nameMatches = names.map(labels => pattern.test(labels[0]));
    const is = new Uint8Array(count);
    const holds = new Uint8Array(count);

    for (let frame = count - 1; frame > ROOT; frame--) {
        is[frame] = depth[frame] > 1 && nameMatches[nameIndex[frame]];
        holds[frame] |= is[frame];
        holds[callerOf[frame]] |= holds[frame];
    }
    return {is, holds};
}

// The matches that are in no other match, so that their weights add up.
function outermostMatches(outer) {
    const found = [];
    for (let frame = outer; frame < pastCallees[outer];) {
        if (view.matches.is[frame]) found.push(frame);
        frame = view.matches.is[frame] ? pastCallees[frame] : frame + 1;
    }
    return found;
}

function describeMatches() {
    const weightIn = outer => outermostMatches(outer)
        .reduce((sum, frame) => sum + (hasVanished(frame) ? 0 : total[frame]), 0);

    if (!view.matches.holds[ROOT]) return 'no match';
    let words = `${profile.isComplete ? '' : 'at least '}${percent(weightIn(ROOT), wholeWeight)}`;
    if (depth[view.zoomed] > 1 && !hasVanished(view.zoomed)) {
        words += ` of all, ${percent(weightIn(view.zoomed), total[view.zoomed])} of the zoom`;
    }
    return words;
}

// ---- Figures

function percent(part, whole) {
    const value = whole ? 100 * part / whole : 0;
    return `${value && Math.abs(value) < 0.01 ? value.toPrecision(1) : value.toFixed(2)}%`;
}

function amount(weight) {
    const [step, suffixes] = new Map([
        ['ns', [1000, ['ns', 'µs', 'ms', 's']]],
        ['bytes', [1024, ['B', 'KiB', 'MiB', 'GiB', 'TiB', 'PiB']]],
    ]).get(profile.unit) || [1, [profile.unit]];
    let power = 0;

    for (; power + 1 < suffixes.length && weight >= 999.5; power++) weight /= step;
    const digits = {maximumSignificantDigits: power ? 4 : 16};
    return `${weight.toLocaleString('en', digits)} ${suffixes[power]}`.trim();
}

// The cells of one row of the tooltip.
function figures(heading, frame, drawn, base) {
    const weight = hasVanished(frame) ? 0 : drawn[frame];
    const cells = [heading, amount(weight), percent(weight, wholeWeight)];

    if (base) {
        const change = weight * profile.changePerWeight + base[frame] * profile.changePerBase;
        const shown = Math.abs(change) < 1e-12 ? 0 : change; // what is less is only rounding
        cells.push(`base ${amount(base[frame])}`, (shown > 0 ? '+' : '') + percent(shown, 1));
    }
    return cells;
}

// ---- The page

// Names reach the page only as text nodes, so they are never markup.
function makeIn(namespace) {
    return (tag, attributes = {}, ...children) => {
        const element = document.createElementNS(namespace, tag);
        for (const [key, value] of Object.entries(attributes)) element.setAttribute(key, value);
        element.append(...children);
        return element;
    };
}

const html = makeIn('http://www.w3.org/1999/xhtml');
const svg = makeIn('http://www.w3.org/2000/svg');

const page = {
    reset: html('button', {id: 'reset'}, 'Reset zoom'),
    search: html('input', {id: 'search', type: 'search', spellcheck: 'false',
        placeholder: 'Search by regular expression', 'aria-label': 'Search'}),
    matched: html('output', {id: 'matched'}),
    frames: svg('g', {id: 'frames'}),
    outline: svg('rect', {id: 'outline', height: rowHeight - 1}),
    graph: svg('svg', {id: 'graph'}),
    scroller: html('main'),
    tooltip: html('aside', {id: 'tooltip'}),
};
const ruler = html('canvas').getContext('2d');

function buildPage() {
    const key = entry => html('span', {},
        html('i', {style: `background:${colours[entry.paint]}`}), entry.label);
    const hint = ([keys, action]) => html('span', {}, html('kbd', {}, keys), ` ${action}`);
    const hints = [['click', 'zoom'], ['← ↑ ↓ →', 'move'], ['Enter', 'zoom'],
        ['Backspace', 'zoom out'], ['Esc', 'reset'], ['/', 'search'], ['n', 'next match']];

    page.graph.append(page.frames, page.outline);
    page.scroller.append(page.graph);
    document.documentElement.removeAttribute('viewBox');
    document.documentElement.classList.add('live');
    document.documentElement.append(svg('foreignObject', {width: '100%', height: '100%'},
        html('div', {id: 'viewer'},
            html('header', {},
                html('h1', {}, profile.title),
                html('nav', {}, page.matched, page.search, page.reset)),
            html('p', {}, profile.summary),
            html('p', {}, ...profile.legend.map(key)),
            page.scroller,
            html('footer', {}, ...hints.map(hint)),
            page.tooltip)));
    ruler.font = getComputedStyle(page.frames).font;
}

// ---- Drawing

const pixels = weight => weight / total[view.zoomed] * view.width;
const topOfRow = level => (profile.isIcicle ? level - 1 : view.rows - level) * rowHeight;

function boxOf(frame) {
    if (depth[frame] <= depth[view.zoomed]) return {x: 0, width: view.width, level: depth[frame]};
    return {x: pixels(leftEdge[frame] - leftEdge[view.zoomed]), width: pixels(total[frame]),
        level: depth[frame]};
}

// The longest of the frame's labels that fits, or else the start of its shortest.
function labelFor(frame, room) {
    const fits = label => label.length < room && ruler.measureText(label).width <= room;
    const characters = [...shortName(frame).slice(0, room / 3)];

    const whole = names[nameIndex[frame]].find(fits);
    if (whole !== undefined) return whole;
    while (characters.length > 1 && !fits(`${characters.join('')}…`)) characters.pop();
    return characters.length > 1 ? `${characters.join('')}…` : '';
}

// Adds a box for the frame and for each callee that is wide enough. The other callees share
// pale boxes, so that their weight does not pass for the frame's own.
function layOut(frame, boxes) {
    const level = depth[frame] + 1;
    let narrowFrom = leftEdge[frame];
    const endNarrowRun = until => {
        const width = pixels(until - narrowFrom);
        const x = pixels(narrowFrom - leftEdge[view.zoomed]);
        if (width >= narrowest) boxes.push({x, width, level, style: 'narrow'});
    };

    if (frame !== ROOT) boxes.push({...boxOf(frame), frame, style: styleOf(frame)});
    for (const callee of calleesOf(frame)) {
        if (pixels(total[callee]) >= narrowest) {
            endNarrowRun(leftEdge[callee]);
            layOut(callee, boxes);
            narrowFrom = leftEdge[callee] + total[callee];
        } else if (view.matches && view.matches.holds[callee]) {
            boxes.push({...boxOf(callee), width: 1, style: 'match'});
        }
    }
    endNarrowRun(leftEdge[frame] + total[frame] - own[frame]);
}

function styleOf(frame) {
    if (view.matches && view.matches.is[frame]) return 'match';
    const isFaint = depth[frame] < depth[view.zoomed] || (view.matches && view.matches.holds[ROOT]);
    return `${isFaint ? 'faint' : 'plain'} ${colours[paint[frame]]}`;
}

// Boxes of one style are one path, which keeps the page quick however many there are.
function draw() {
    view.width = page.graph.getBoundingClientRect().width;
    const boxes = pathTo(view.zoomed).slice(0, -1)
        .map(frame => ({...boxOf(frame), frame, style: styleOf(frame)}));
    layOut(view.zoomed, boxes);
    // A zoom keeps the rows that are in sight, so that the root stays where it was.
    const rowsInSight = Math.min(view.rows, Math.floor(page.scroller.clientHeight / rowHeight));
    view.rows = boxes.reduce((rows, box) => Math.max(rows, box.level), rowsInSight);

    const outlines = new Map([['narrow', '']]);
    const labels = document.createDocumentFragment();
    for (const {x, width, level, frame, style} of boxes) {
        const y = topOfRow(level);
        const drawn = (width > 3 ? width - 1 : width).toFixed(2);
        outlines.set(style, `${outlines.get(style) || ''}M${x.toFixed(2)} ${y}h${drawn}` +
            `v${rowHeight - 1}h-${drawn}z`);
        const label = frame && width > 20 && labelFor(frame, width - 7);
        if (label) labels.append(svg('text', {x: x + 3, y: y + rowHeight - 5}, label));
    }
    const paths = [...outlines].map(([style, d]) => {
        const [kind, fill] = style.split(' ');
        return svg('path', {class: kind, fill: fill || 'none', d});
    });
    page.frames.replaceChildren(...paths, labels);
    page.graph.style.height = `${view.rows * rowHeight}px`;
    select(ROOT);
}

// ---- Pointing

// The frame under the pointer, even if it is too narrow to draw, or else ROOT.
function frameAt({clientX, clientY}) {
    const {left, top} = page.graph.getBoundingClientRect();
    const row = Math.floor((clientY - top) / rowHeight);
    const level = profile.isIcicle ? row + 1 : view.rows - row;
    const place = leftEdge[view.zoomed] + (clientX - left) / view.width * total[view.zoomed];

    if (level <= depth[view.zoomed]) return pathTo(view.zoomed)[level - 1] || ROOT;
    let frame = view.zoomed;
    while (depth[frame] < level) {
        if (pixels(total[frame]) < narrowest) return ROOT;
        frame = calleesOf(frame).find(callee => place < leftEdge[callee] + total[callee]);
        if (frame === undefined) return ROOT;
    }
    return frame;
}

// Outlines a frame and shows its figures, beside the pointer if there is one. ROOT shows nothing.
function select(frame, pointer) {
    view.selected = frame;
    page.outline.style.display = page.tooltip.style.display = frame === ROOT ? 'none' : 'block';
    page.graph.style.cursor = frame === ROOT ? '' : 'pointer';
    if (frame === ROOT) return;

    const {x, width, level} = boxOf(frame);
    page.outline.setAttribute('x', x);
    page.outline.setAttribute('y', topOfRow(level));
    page.outline.setAttribute('width', Math.max(width - 1, 1));
    if (!pointer) page.outline.scrollIntoView({block: 'nearest'});

    const rows = [figures('total', frame, total, baseTotal), figures('self', frame, own, baseSelf)]
        .map(cells => html('tr', {}, ...cells.map(cell => html('td', {}, cell))));
    page.tooltip.replaceChildren(html('b', {}, fullName(frame)), html('table', {}, ...rows));
    const {left, top, bottom} = page.outline.getBoundingClientRect();
    const {offsetWidth, offsetHeight} = page.tooltip;
    const wanted = (pointer ? pointer.clientX : left) + 12;
    const fitsBelow = bottom + 10 + offsetHeight < innerHeight;
    page.tooltip.style.left = `${Math.max(0, Math.min(wanted, innerWidth - offsetWidth - 8))}px`;
    page.tooltip.style.top = `${fitsBelow ? bottom + 10 : Math.max(0, top - 10 - offsetHeight)}px`;
}

// ---- The address, which holds the zoom and the search

function calleeNamed(caller, wanted) {
    const callees = calleesOf(caller);
    return callees.find(callee => fullName(callee) === wanted) ||
        callees.find(callee => shortName(callee) === wanted);
}

function nameInAddress(frame) {
    return (calleeNamed(callerOf[frame], shortName(frame)) === frame ? shortName : fullName)(frame);
}

function addressOf(zoomed, search) {
    const fields = new URLSearchParams();
    if (zoomed !== ROOT) fields.set('zoom', pathTo(zoomed).map(nameInAddress).join(';'));
    if (search) fields.set('search', search);
    return `#${fields}`.replace(/%3[AB]/g, decodeURIComponent);
}

// A zoom is a list of names, so an address also serves another profile of the same program.
function frameNamed(path) {
    let frame = ROOT;
    for (const wanted of path.split(/;(?! )/)) {
        const callee = calleeNamed(frame, wanted);
        if (callee === undefined) break;
        frame = callee;
    }
    return frame;
}

function setSearch(search) {
    view.search = search;
    view.matches = null;
    page.matched.textContent = '';
    try {
        if (search) view.matches = findMatches(search);
    } catch {
        page.matched.textContent = 'not a regular expression';
    }
}

function followAddress() {
    const fields = new URLSearchParams(location.hash.slice(1));
    const zoomed = frameNamed(fields.get('zoom') || '');
    const search = fields.get('search') || '';
    const hasMoved = zoomed !== view.zoomed || !view.rows;

    view.zoomed = zoomed;
    if (search !== view.search) setSearch(search);
    if (page.search.value !== search) page.search.value = search;
    if (view.matches) page.matched.textContent = describeMatches();
    page.reset.disabled = zoomed === ROOT;
    draw();
    if (!hasMoved) return;
    // A few callers stay in sight, as the way back.
    const top = topOfRow(Math.max(depth[zoomed] - 3, 1));
    const hidden = profile.isIcicle ? 0 : page.scroller.clientHeight - rowHeight;
    page.scroller.scrollTop = top - hidden;
}

// Each zoom is a step in the browser's history, and typing a search is none.
function zoomTo(frame) {
    const zoomed = depth[frame] === 1 && total[frame] === total[ROOT] ? ROOT : frame;
    if (zoomed === view.zoomed) return;
    location.assign(addressOf(zoomed, view.search));
    followAddress();
}

function searchFor(search) {
    location.replace(addressOf(view.zoomed, search));
    followAddress();
}

// ---- Keys

function zoomOut() {
    let frame = view.zoomed;
    while (frame !== ROOT && total[frame] === total[view.zoomed]) frame = callerOf[frame];
    zoomTo(frame);
}

// Zooms to the matches in turn, the heaviest first.
function zoomToMatch(step) {
    const found = view.matches ? outermostMatches(ROOT).sort((a, b) => total[b] - total[a]) : [];
    if (!found.length) return;
    const at = found.indexOf(view.zoomed);
    zoomTo(found[(Math.max(at, step > 0 ? -1 : 0) + step + found.length) % found.length]);
    select(view.zoomed);
}

function heaviestCallee(frame) {
    if (depth[frame] < depth[view.zoomed]) return pathTo(view.zoomed)[depth[frame]];
    return calleesOf(frame).reduce(
        (best, callee) => (best === ROOT || total[callee] > total[best] ? callee : best), ROOT);
}

// The nearest frame in the same row, to the right or the left.
function neighbour(frame, step) {
    for (let next = frame + step; next > ROOT && isInside(next, view.zoomed); next += step) {
        if (depth[next] === depth[frame]) return next;
    }
    return ROOT;
}

function move(findNext) {
    const start = view.zoomed === ROOT ? 1 : view.zoomed;
    const next = view.selected === ROOT ? start : findNext(view.selected);
    if (next !== ROOT && depth[next] <= view.rows) select(next);
}

const KEYS = new Map(Object.entries({
    [profile.isIcicle ? 'ArrowDown' : 'ArrowUp']: () => move(heaviestCallee),
    [profile.isIcicle ? 'ArrowUp' : 'ArrowDown']: () => move(frame => callerOf[frame]),
    ArrowLeft: () => move(frame => neighbour(frame, -1)),
    ArrowRight: () => move(frame => neighbour(frame, 1)),
    Enter: () => {
        const frame = view.selected;
        if (frame !== ROOT) zoomTo(frame);
        select(frame);
    },
    Backspace: zoomOut,
    Escape: () => (view.zoomed === ROOT ? searchFor('') : zoomTo(ROOT)),
    '/': () => page.search.select(),
    n: () => zoomToMatch(1),
    N: () => zoomToMatch(-1),
}));

function onKey(event) {
    const isCommand = event.ctrlKey || event.metaKey || event.altKey;
    const action = KEYS.get(isCommand ? event.key === 'f' && !event.altKey && '/' : event.key);

    if (event.target === page.search) {
        if (event.key === 'Escape') searchFor('');
        if (event.key === 'Escape' || event.key === 'Enter') page.search.blur();
    } else if (action && !(event.target === page.reset && event.key === 'Enter')) {
        event.preventDefault();
        action();
    }
}

linkFrames();
buildPage();
followAddress();
addEventListener('keydown', onKey);
addEventListener('resize', draw);
addEventListener('hashchange', () => {
    if (location.hash.slice(1) !== addressOf(view.zoomed, view.search).slice(1)) followAddress();
});
page.search.addEventListener('input', () => searchFor(page.search.value));
page.reset.addEventListener('click', () => zoomTo(ROOT));
page.graph.addEventListener('mousemove', event => select(frameAt(event), event));
page.graph.addEventListener('mouseleave', () => select(ROOT));
page.graph.addEventListener('click', event => {
    const frame = frameAt(event);
    if (frame !== ROOT) zoomTo(frame);
});
