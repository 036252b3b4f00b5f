// Runs before the page's modules. It is written in ES5, so that the oldest browser can read it.
(function () {
  var tooOld = document.getElementById("too-old");
  var inApp = document.getElementById("in-app");

  function refuse() {
    tooOld.removeAttribute("hidden");
  }

  // Neither of these can be added by a script. They mean Safari 17, Chrome 112 or Firefox 121.
  if (!("unicodeSets" in RegExp.prototype && CSS.supports("selector(:has(a))"))) return refuse();

  // Whatever else stops Streamlit from loading must not leave a blank page either.
  addEventListener("error", function (event) {
    if (/\/static\/js\//.test(event.filename) && !document.querySelector("#root *")) refuse();
  });

  // Streamlit calls this as it loads. Safari has had it since 18.4, and Chrome since 122.
  var iterator = Object.getPrototypeOf(Object.getPrototypeOf([].keys()));
  if (!iterator.toArray) {
    Object.defineProperty(iterator, "toArray", {
      configurable: true,
      writable: true,
      value: function () {
        return Array.from(this);
      },
    });
  }

  // "QQ/" is the chat app. QQ Browser, which does save files, says "MQQBrowser/".
  if (/MicroMessenger|\bQQ\//.test(navigator.userAgent)) {
    document.documentElement.lang = new URLSearchParams(location.search).get("lang") || navigator.language;
    inApp.hidden = false;
    inApp.onclick = function (event) {
      if (!event.target.matches("button")) return;
      inApp.hidden = true;
      sessionStorage.setItem("neuron-lab-stay", "yes");
    };
    if (sessionStorage.getItem("neuron-lab-stay")) inApp.hidden = true;
  }
})();
