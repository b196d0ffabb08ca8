// Runs before anything is drawn, in any browser, so it is written in ES5. It sets the theme, and says
// why the page does not start.

(function () {
  var SLOW_MILLISECONDS = 8000;
  var WORDS = {
    en: {
      loading: "Loading…",
      slow: "The page is slow to load. Wait, or try again.",
      failed: "A part of the page could not be loaded.",
      old: "This browser is too old for Fivestone, since it lacks {}. Open the link in Chrome 100, Safari 16.4, Firefox 115 or later.",
      again: "Try again",
    },
    vi: {
      loading: "Đang tải…",
      slow: "Trang tải chậm. Hãy chờ thêm hoặc thử lại.",
      failed: "Không tải được một phần của trang.",
      old: "Trình duyệt này quá cũ cho Fivestone vì thiếu {}. Hãy mở liên kết bằng Chrome 100, Safari 16.4, Firefox 115 trở lên.",
      again: "Thử lại",
    },
  };
  /** The latest features that the page needs. A browser that has them has its syntax too. */
  var FEATURES = {
    "AbortSignal.throwIfAborted": window.AbortSignal && "throwIfAborted" in AbortSignal.prototype,
    "Object.hasOwn": "hasOwn" in Object,
    "<dialog>": "HTMLDialogElement" in window,
  };

  /** @type {{ language?: string, theme?: string }} */
  var preferences = {};
  try {
    preferences = JSON.parse(localStorage.getItem("fivestone.preferences") || "{}") || {};
  } catch (error) {
    // The page says later that storage is blocked.
  }
  var isDark = matchMedia("(prefers-color-scheme: dark)").matches;
  document.documentElement.setAttribute("data-theme", preferences.theme || (isDark ? "dark" : "light"));

  var words = /^vi/.test(preferences.language || navigator.language) ? WORDS.vi : WORDS.en;
  var lacking = Object.keys(FEATURES).filter(function (name) {
    return !FEATURES[/** @type {keyof typeof FEATURES} */ (name)];
  });
  var message = words.loading;

  /** Once the page has started, it removes the element. */
  function draw() {
    var box = document.getElementById("loading");
    if (!box) return;
    var line = document.createElement("p");
    line.textContent = lacking.length ? words.old.replace("{}", lacking.join(", ")) : message;
    box.textContent = "";
    box.appendChild(line);
    if (lacking.length || message === words.loading) return;
    var button = box.appendChild(document.createElement("button"));
    button.textContent = words.again;
    button.onclick = tryAgain;
  }

  /** A reload alone would use an error page that the browser has cached in place of a file. */
  function tryAgain() {
    var reload = location.reload.bind(location);
    if (message !== words.failed) return reload();
    var fetches = performance.getEntriesByType("resource").map(function (file) {
      return fetch(file.name, { cache: "reload" }).then(function (response) {
        return response.blob();
      });
    });
    Promise.allSettled(fetches).then(reload);
    setTimeout(reload, SLOW_MILLISECONDS);
  }

  if (lacking.length) document.documentElement.setAttribute("data-unsupported", "");
  // While the page's modules load, this comes before DOMContentLoaded.
  document.addEventListener("readystatechange", draw);
  setTimeout(function () {
    if (message === words.loading) message = words.slow;
    draw();
  }, SLOW_MILLISECONDS);
  addEventListener(
    "error",
    function (event) {
      if (event.target instanceof HTMLImageElement) return;
      // Any other error either stops the page by itself, or is in a script that the browser has added.
      if (event.target instanceof HTMLLinkElement && /^style/.test(event.target.getAttribute("href") || "")) {
        document.documentElement.setAttribute("data-failed", "");
      }
      message = words.failed;
      draw();
    },
    true
  );
})();
