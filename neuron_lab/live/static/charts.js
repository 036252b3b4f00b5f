// Plotly charts. They repaint when they can, and never take more than a share of the time.
const REST_FACTOR = 12;
const RETRY_MILLISECONDS = 1000;
const CONFIG = { displayModeBar: false, responsive: true };

export class Charts {
  constructor(root, base, tab) {
    Object.assign(this, { root, base, tab, drawn: new Map(), restUntil: 0 });
  }

  schedule() {
    if (this.timer || !(this.drawn.size || this.root.querySelector("[data-chart]"))) return;
    this.timer = setTimeout(async () => {
      try {
        await this.draw();
      } finally {
        this.timer = null;
      }
      if (this.stale().length) this.schedule();
    }, this.restUntil - performance.now());
  }

  // Plotly cannot read CSS variables, so the theme's values are written in.
  figure(element) {
    const style = getComputedStyle(this.root);
    const lookUp = (_, name) => JSON.stringify(style.getPropertyValue(name).trim());
    return element.dataset.chart.replace(/"var\((--[\w-]+)\)"/g, lookUp);
  }

  stale() {
    const charts = [...this.root.querySelectorAll("[data-chart]")];
    return charts.filter((element) => this.drawn.get(element) !== this.figure(element));
  }

  async draw() {
    const plotly = await this.library();
    if (!plotly) {
      this.restUntil = performance.now() + RETRY_MILLISECONDS;
      return;
    }
    for (const element of this.drawn.keys()) {
      if (!element.isConnected) this.forget(element);
    }
    const started = performance.now();
    for (const element of this.stale()) {
      const figure = this.figure(element);
      this.drawn.set(element, figure);
      await plotly.react(element, { ...JSON.parse(figure), config: CONFIG });
    }
    const now = performance.now();
    this.restUntil = now + Math.min(500, REST_FACTOR * (now - started));
  }

  library() {
    this.tab.plotly ??= new Promise((resolve) => {
      const script = Object.assign(document.createElement("script"), {
        src: `${this.base}live/plotly.js`,
        onload: () => resolve(window.Plotly),
        onerror: () => {
          this.tab.plotly = null;
          resolve(null);
        },
      });
      document.head.append(script);
    });
    return this.tab.plotly;
  }

  forget(element) {
    window.Plotly.purge(element);
    this.drawn.delete(element);
  }

  close() {
    clearTimeout(this.timer);
    for (const element of this.drawn.keys()) this.forget(element);
  }
}
