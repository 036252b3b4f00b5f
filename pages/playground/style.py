"""Each scene's picture is the large map's three layers, then up to three panels beside them."""

# With will-change, the browser draws a panel again only when that panel changes.
RULES = """
& [data-part="picture"] { display: grid; grid-template: auto auto 1fr / 550fr 420fr; gap: 0 0.6em; }
& [data-part="picture"] { align-items: start; max-width: calc(var(--stage-height) * 2.2); margin-inline: auto; }
& [data-part="picture"] > .slot > * { grid-column: 1; width: 100%; max-width: none; will-change: transform; }
& [data-part="picture"] > .slot:nth-child(-n+3) > * { grid-area: 1 / 2 / 4; }
&.narrow [data-part="picture"] { grid-template: none / minmax(0, 1fr); gap: 0.5em; }
&.narrow [data-part="picture"] > .slot:nth-child(-n+3) > * { grid-area: 1 / 1; }
&.guided:not(.narrow) [data-part="picture"] { grid-template-columns: none; grid-auto-columns: minmax(0, 1fr); }
&.guided:not(.narrow) [data-part="picture"] > .slot > * { grid-area: 1 / 2; }
&.guided:not(.narrow) [data-part="picture"] > .slot:nth-child(-n+3) > * { grid-area: 1 / 1; }
&.guided [data-part="picture"] { grid-template-rows: none; align-items: center; }
&.guided [data-part="picture"] > .slot > * { max-width: calc(var(--stage-height) * var(--w) / var(--h)); margin-inline: auto; }
& label.line > select { width: 66%; }
& .epoch { flex: 1 0 100%; }
&.narrow .epoch { flex-basis: auto; }
& .thumbnails { display: grid; grid-template-columns: repeat(7, minmax(0, 1fr)); gap: 0.2em; margin-top: 0.15em; }
& .thumbnails button { padding: 2px; }
& .thumbnails svg { display: block; width: 100%; max-height: 3em; }
& .swatch { width: 1em; margin-right: 0.3em; vertical-align: -0.12em; }
& .source { margin-top: 0.8em; padding-top: 0.8em; border-top: 1px solid var(--grid); }
& .preview { overflow-x: auto; font-size: 0.88em; white-space: nowrap; }
& .numbers .row { display: grid; grid-template-columns: repeat(auto-fill, minmax(8em, 1fr)); }
& .numbers label { text-align: end; white-space: nowrap; }
& .numbers input[type="text"] { width: 4.4em; }
& .formula.long { font-size: 1em; line-height: 1.9; text-wrap: wrap; }
& .map { opacity: 0.5; }
& .shape.marker:not(.hollow) { paint-order: stroke; stroke-width: 1.8; }
& .pen { opacity: 0.25; }
& path.line.dashed[style] { stroke-dasharray: 8 3; stroke-linecap: butt; }
"""
STYLE = RULES.replace("&", ".live.lesson-playground")
