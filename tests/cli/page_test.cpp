// The HTML page in headless Chromium. A script that is added to its end clicks through it and notes what it
// sees.

#include <gmock/gmock.h>

#include "tests/cli/sandbox.hpp"

namespace jmm::cli {
namespace {

using testing::HasSubstr;

constexpr const char* kProgram =
    R"(// </script><script>document.title = 'attacked'</script> <!-- "quoted" & more
int x, y;
thread a { x = 1; int r1 = y; }
thread b { y = 1; int r2 = x; System.out.println("</svg><img src=x onerror=\"document.title='attacked'\"> \\N &lt;"); }
assert r1 + r2 > 0;
)";

constexpr const char* kProbe = R"(<script>
const seen = [];
const all = (selector) => [...document.querySelectorAll(selector)];
const note = (name, value) => seen.push(`${name}: ${value}`);
const machine = () => all('#machine tr').slice(1).map((row) => [...row.cells].map((cell) => cell.textContent).join('/')).sort().join(' | ');

note('comment', all('.source div')[0].textContent);
note('rows', all('#outcomes tr[tabindex]').length);
note('opens with', byId('witness-title').textContent.split(';')[0]);
note('graph title', all('#graph text').some((text) => text.textContent.includes('</svg><img src=x onerror=')));
note('start', machine());
let buffered = 0;
while (!byId('next').disabled) {
  byId('next').click();
  buffered = Math.max(buffered, all('.pending').length);
}
note('buffers a write', buffered > 0);
note('end', machine());
all('#graph .node').find((node) => node.textContent.includes('reads x')).dispatchEvent(new MouseEvent('click'));
note('marked line', all('.source .current').map((line) => line.dataset.line));
note('marked step', all('#trace .current td').at(-1).textContent.slice(0, 11));
note('reader shares or owns x', /x\/.*\/[SE]0\//.test(machine()));
all('#outcomes tr[tabindex]').at(-1).click();
note('then', byId('witness-title').textContent.split(';')[0]);
note('stepper', byId('stepper').hidden ? 'hidden' : 'shown');
note('repair', all('#repairs b')[0].textContent);
note('diff', all('#repairs pre')[0].textContent.includes('+volatile int x, y;'));
note('title', document.title);
note('images', all('img').length);
document.documentElement.replaceChildren(Object.assign(document.createElement('xmp'), { textContent: seen.join('\n') }));
</script>)";

TEST(Page, WorksInChromiumWhateverTheSourceHolds) {
  const Sandbox sandbox;
  if (!sandbox.has("chromium")) GTEST_SKIP() << "chromium is not installed";
  if (!sandbox.has("dot")) GTEST_SKIP() << "Graphviz is not installed";
  sandbox.write("sb.mj", kProgram);
  sandbox.write("probe.html", kProbe);
  ASSERT_EQ(sandbox.run("jmmcheck sb.mj --fix --html r.html").code, 1);
  const Ran browser = sandbox.run(R"sh(cat probe.html >> r.html &&
      chromium --headless --disable-gpu --disable-quic --no-first-run --disable-background-networking \
          --disable-component-update --disable-sync --user-data-dir="$PWD/profile" \
          $([ "$(id -u)" = 0 ] && echo --no-sandbox) --dump-dom "file://$PWD/r.html")sh");
  EXPECT_THAT(
      browser.output,
      HasSubstr(R"(<xmp>comment: // </script><script>document.title = 'attacked'</script> <!-- "quoted" & more
rows: 4
opens with: How it happens under tso: r1=0, r2=0
graph title: true
start: store buffer/empty/empty/ | x/I/I/0 | y/I/I/0
buffers a write: true
end: store buffer/empty/empty/ | x/M1/I/0 | y/I/M1/0
marked line: 4
marked step: reads x = 0
reader shares or owns x: true
then: How it happens under sc: r1=1, r2=1
stepper: shown
repair: 1. make x and y volatile
diff: true
title: sb - jmmcheck
images: 0</xmp>)"))
      << browser.errors;
}

}  // namespace
}  // namespace jmm::cli
