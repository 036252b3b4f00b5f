"""The look of matrices that can be typed in, and of code that can be clicked."""

STYLE = """
.live .sheet { --cell: 3.3em; --line: 2.2em; min-height: min(var(--stage-height), 25em); justify-content: center; align-items: center; font-size: 1.1em; }
.live .sheet.roomy { font-size: 1.4em; min-height: min(var(--stage-height), 19.6em); }
.live .sheet .cells > span { padding: 0; }
.live .sheet .entry.entry.entry { display: grid; place-items: center; box-sizing: border-box; width: var(--cell); height: var(--line); min-height: 0; margin: 0; padding: 0; border-radius: 5px; text-align: center; }
.live .sheet .entry.long { font-size: 0.8em; --cell: 4.125em; --line: 2.75em; }
.live .sheet .entry.lit { border-color: var(--focus); background: color-mix(in srgb, var(--focus) 16%, transparent); }
.live .sheet .entry.chosen { box-shadow: inset 0 0 0 2px var(--focus); font-weight: 700; }
.live .sheet .entry.copy { border: 1px dashed var(--edge); color: var(--muted); }
.live .sheet .row { justify-content: center; gap: 0.5em; }
.live .sheet .sign { padding-bottom: 1.2em; }
.live .sheet pre { width: 100%; max-width: 44em; box-sizing: border-box; font-size: 14px; white-space: pre-wrap; }
.live:not(.narrow) .sheet.roomy pre { font-size: 16px; }
.live .sheet .printed pre { white-space: pre; }
.live .sheet .printed { display: grid; justify-items: center; width: 100%; }
.live .sheet .bare .cells { border: 0; background: none; }
.live .unlit { opacity: 0.16; }
.live .crossing { display: grid; grid-template-columns: auto auto; gap: 0.3em 0.7em; place-items: center; }
.live.narrow .sheet { min-height: 0; font-size: 1em; }
.live.narrow .sheet:not(.roomy) { font-size: 0.9em; --cell: 2.55em; }
.live.narrow .sheet:not(.roomy) .entry.long { font-size: 0.72em; --cell: 3.54em; --line: 3.05em; }
.live.narrow .sheet pre { font-size: 13px; }
.live .others { opacity: 0.4; }
.live .headed { display: grid; grid-template: auto auto / auto auto; }
.live .headed > .matrix, .live .headed > .sign { grid-area: 2 / 2; }
.live .headed > :is(.across, .down) { display: grid; color: var(--muted); line-height: 1; }
.live .headed > .across { grid-area: 1 / 2; grid-auto-flow: column; grid-auto-columns: var(--cell); gap: 0.2em; justify-content: center; align-items: end; padding-bottom: 0.2em; text-align: center; }
.live .headed > .down { grid-area: 2 / 1; grid-auto-rows: var(--line); gap: 0.15em; align-items: center; padding: 0.25em 0.3em 0 0; text-align: end; }
.live .headed small { font-size: 0.76em; }
.live .headed > :is(.across, .down) small { display: block; }
.live .crossing > .headed { place-self: end; position: relative; }
.live .crossing > :nth-child(2) > .down { position: absolute; grid-column: 2; right: 100%; white-space: nowrap; }
.live.guided .crossing { row-gap: 1.1em; }
.live.guided.narrow .sheet > .row:has(.copy) { row-gap: 1.1em; }
.live.guided .sheet.sheet { min-height: 0; font-size: 1.35em; }
.live.guided:not(.narrow) .sheet.sheet:has(.copy) { --cell: 2.8em; font-size: 1.25em; }
.live.guided:not(.narrow) .sheet.sheet:has(.copy) .entry.long { --cell: 3.5em; }
.live.guided .sheet:has(> .panel) pre { width: auto; }
.live.guided:not(.narrow) .sheet pre { max-width: 44em; font-size: 16px; }
.live.guided.narrow .sheet.sheet { --cell: 3.2em; --line: 2em; gap: 0.3em; font-size: 0.95em; }
.live.guided.narrow .sheet.sheet:has(.copy) { --cell: 2.55em; --line: 1.8em; font-size: 0.9em; }
.live.guided.narrow .sheet.sheet .entry.long { --cell: 4em; --line: 2.5em; font-size: 0.8em; }
.live.guided.narrow .sheet.sheet:has(.copy) .entry.long { --cell: 3.19em; --line: 2.25em; }
.live.guided.narrow .sheet pre { padding: 0.3em 0.6em; }
.live text.on-white { color: #000; }
.live text.on-black { color: #bbb; }
.live .program { display: grid; padding: 0.5em; border-radius: 6px; background: var(--card); }
.live .stage .program button { min-height: 2.2em; padding: 0.2em 0.3em 0.2em 1.7em; border: 0; background: none; box-shadow: none; font: 0.88em/1.5 var(--st-code-font); text-align: start; white-space: pre-wrap; }
.live .stage .program button.lit { background: color-mix(in srgb, var(--focus) 16%, transparent); }
.live .stage .program button[aria-pressed="false"] { font-style: italic; }
.live .program .switch::before { content: "✓"; display: inline-block; width: 1.3em; margin-inline-start: -1.3em; color: var(--focus); }
.live .program .switch[aria-pressed="false"]::before { content: "○"; }
"""  # noqa: E501
