#include "pipeline/batch/gallery_pages.h"

#include <algorithm>
#include <cmath>
#include <span>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "common/parallel.h"
#include "common/space/room_message.h"
#include "common/status.h"
#include "common/words.h"
#include "pipeline/site.h"
#include "platform/json/json.h"

namespace diorama::pipeline {
namespace {

using Entries = std::span<const v1::CatalogEntry* const>;

constexpr int kScenesPerPage = 120;
constexpr int kMaxGalleryPages = 50;
constexpr double kMargin = 0.25;  // Metres around a floor plan.
constexpr size_t kMostFailuresShown = 200;
// A card may have to fetch its scene from a bucket.
constexpr int kCardsAtOnce = 8;

constexpr char kHead[] = R"(<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Diorama catalog</title>
<style>
:root { color-scheme: light dark; --page: #f5f3ef; --card: #fff; --ink: #24211d; --soft: #6b655c;
        --link: #1d5fa8; --bad: #b3261e }
@media (prefers-color-scheme: dark) {
  :root { --page: #191817; --card: #262422; --ink: #ece8e1; --soft: #a9a298; --link: #8dbcf2;
          --bad: #f2998f }
}
body { margin: 0 auto; max-width: 1500px; padding: 24px; font: 15px/1.45 system-ui, sans-serif;
       background: var(--page); color: var(--ink); overflow-wrap: anywhere }
h1 { margin: 0; font-size: 26px }
h2 { margin: 0; font-size: 16px }
p { margin: 2px 0; color: var(--soft) }
a { color: var(--link) }
main { display: grid; gap: 18px; margin: 20px 0;
       grid-template-columns: repeat(auto-fill, minmax(min(320px, 100%), 1fr)) }
article, details { background: var(--card); border-radius: 8px; box-shadow: 0 1px 3px #0003 }
article { overflow: hidden }
article div { padding: 10px 14px 12px }
article div a, nav > * { margin-right: 12px }
img, svg { display: block; width: 100%; aspect-ratio: 16 / 9; object-fit: contain }
details { margin-top: 16px; padding: 10px 14px }
summary { color: var(--bad); cursor: pointer; font-weight: 600 }
nav { display: flex; flex-wrap: wrap; margin-top: 10px }
svg { margin-top: 10px }
polygon { fill: #efe9dd; stroke: #57514a; stroke-width: .12 }
.door { stroke: #d9822b; stroke-width: .16 }
.window { stroke: #7dbfe8; stroke-width: .16 }
rect { stroke: #57514a; stroke-width: .015 }
.standing { fill: #c4a57f }
.raised { fill: #fffdf8 }
.rug { fill: #ddd0bb; stroke: none }
</style>
<h1>Diorama catalog</h1>
)";

std::string PageName(int page) {
  return page == 1 ? "index.html" : absl::StrCat("index-", page, ".html");
}

// Text that stays text in an element or a quoted attribute.
std::string EscapeHtml(const std::string& text) {
  return absl::StrReplaceAll(
      text, {{"&", "&amp;"}, {"<", "&lt;"}, {">", "&gt;"}, {"\"", "&quot;"}, {"'", "&#39;"}});
}

// A browser escapes the rest of a path by itself.
std::string LinkTo(const std::string& file) {
  return EscapeHtml(absl::StrReplaceAll(
      file, {{"%", "%25"}, {"#", "%23"}, {"?", "%3F"}, {":", "%3A"}, {" ", "%20"}}));
}

// SVG turns clockwise, and yaw the other way.
std::string Footprint(const v1::Placement& placement) {
  const v1::Size& size = placement.size();
  const char* kind = placement.support() != "floor"          ? "raised"
                     : size.height() <= ToMetres(kRugHeight) ? "rug"
                                                             : "standing";
  // A format's "%.2f" takes several times as long.
  const auto to_cm = [](double metres) { return std::round(metres * 100) / 100 + 0.0; };
  return absl::StrCat(R"(<rect class=")", kind, R"(" x=")", to_cm(-size.width() / 2), R"(" y=")",
                      to_cm(-size.depth() / 2), R"(" width=")", to_cm(size.width()),
                      R"(" height=")", to_cm(size.depth()), R"(" transform="translate()",
                      to_cm(placement.position().x()), " ", to_cm(placement.position().z()),
                      ")rotate(", std::lround(-placement.yaw()), ")\"><title>",
                      EscapeHtml(placement.category()), "</title></rect>");
}

// The room and what stands in it, from above.
std::string RoomFromAbove(const v1::Scene& scene) {
  const absl::StatusOr<RoomPlan> plan = ReadRoom(scene.room());
  if (!plan.ok() || plan->width == 0) return "";
  const auto at = [](Point p) { return absl::StrFormat("%g,%g ", ToMetres(p.x), ToMetres(p.z)); };
  std::string svg = R"(<polygon points=")";
  for (const Point corner : plan->Corners()) svg += at(corner);
  svg += "\"/>";
  const auto draw = [&](const char* kind, const Body& body) {
    const Mm half = body.size.width / 2;
    absl::StrAppendFormat(&svg, R"(<path class="%s" d="M%sL%s"/>)", kind,
                          at(body.pose.ToRoom(Point{-half, 0})),
                          at(body.pose.ToRoom(Point{half, 0})));
  };
  const Room room(*plan);
  for (const Opening& door : room.doors()) draw("door", door.body);
  for (const Opening& window : room.windows()) draw("window", window.body);

  std::vector<const v1::Placement*> from_the_floor_up;
  for (const v1::Placement& placement : scene.placements()) {
    if (placement.support() != "ceiling") from_the_floor_up.push_back(&placement);
  }
  std::ranges::stable_sort(from_the_floor_up, {}, [](const v1::Placement* placement) {
    return std::pair(placement->position().y(), placement->size().height());
  });
  for (const v1::Placement* placement : from_the_floor_up) svg += Footprint(*placement);
  return svg;
}

std::string View(CatalogStorage& storage, const v1::CatalogEntry& entry, const FloorPlans& drawn) {
  for (const std::string& file : entry.files()) {
    if (!file.ends_with(".png")) continue;
    return absl::StrFormat(R"(<a href="%1$s"><img src="%1$s" alt="%2$s" loading="lazy"></a>)",
                           LinkTo(file), EscapeHtml(entry.prompt()));
  }
  if (const auto plan = drawn.find(entry.id()); plan != drawn.end()) return plan->second;
  const absl::StatusOr<std::string> json = storage.Read(entry.id() + "/scene.json");
  v1::Scene scene;
  return json.ok() && FromJson(*json, entry.id(), scene).ok() ? FloorPlan(scene) : "";
}

std::string Card(CatalogStorage& storage, const v1::CatalogEntry& entry, const FloorPlans& drawn) {
  std::string card = absl::StrFormat(
      "<article>%s<div><h2>%s</h2><p>%s · seed %d · %s%s</p>", View(storage, entry, drawn),
      EscapeHtml(entry.prompt()), EscapeHtml(entry.id()), entry.seed(),
      Counted(entry.objects(), "object"),
      entry.unplaced() > 0 ? absl::StrCat(", ", entry.unplaced(), " left out") : "");
  for (const std::string& file : entry.files()) {
    absl::StrAppendFormat(&card, R"(<a href="%s">%s</a>)", LinkTo(file),
                          EscapeHtml(absl::AsciiStrToUpper(file.substr(file.rfind('.') + 1))));
  }
  return card + "</div></article>\n";
}

std::string Failures(Entries failed) {
  if (failed.empty()) return "";
  std::string html =
      absl::StrCat("<details open><summary>", failed.size(), " failed</summary><ul>\n");
  // A row that fails at one seed mostly fails at all of them.
  size_t shown = 0;
  for (size_t i = 0; i < failed.size(); ++i) {
    if (i > 0 && failed[i]->error() == failed[i - 1]->error()) continue;
    if (++shown > kMostFailuresShown) {
      html += "<li>The manifest has the rest.</li>\n";
      break;
    }
    absl::StrAppend(&html, "<li>", EscapeHtml(failed[i]->error()), "</li>\n");
  }
  return html + "</ul></details>\n";
}

std::string Navigation(int current, int pages) {
  if (pages == 1) return "";
  std::string html = R"(<nav aria-label="Pages">)";
  for (int page = 1; page <= pages; ++page) {
    html += page == current ? absl::StrFormat(R"(<b aria-current="page">%d</b>)", page)
                            : absl::StrFormat(R"(<a href="%s">%d</a>)", PageName(page), page);
  }
  return html + "</nav>\n";
}

}  // namespace

std::string FloorPlan(const v1::Scene& scene) {
  std::string svg = RoomFromAbove(scene);
  const v1::Ground& ground = scene.ground();
  const auto rooms = scene.has_room() ? std::vector<v1::Scene>()
                                      : SplitIntoRooms(scene).value_or(std::vector<v1::Scene>());
  for (int i = 0; i < std::ssize(rooms); ++i) {
    if (scene.spaces(i).storey() != 0) continue;
    const v1::Rectangle& bounds = scene.spaces(i).details().bounds();
    absl::StrAppendFormat(&svg, R"svg(<g transform="translate(%g %g)">%s</g>)svg", bounds.x(),
                          bounds.z(), RoomFromAbove(rooms[i]));
  }
  if (svg.empty()) return "";
  return absl::StrFormat(
      R"(<svg role="img" aria-label="Floor plan" viewBox="%g %g %g %g">%s</svg>)",
      ground.x() - kMargin, ground.z() - kMargin,
      std::max(ground.width(), scene.room().width()) + 2 * kMargin,
      std::max(ground.depth(), scene.room().depth()) + 2 * kMargin, svg);
}

absl::Status CheckGalleryPages(CatalogStorage& storage) {
  for (int page = 1; page <= kMaxGalleryPages; ++page) {
    const absl::StatusOr<std::string> html = storage.Read(PageName(page));
    if (!html.ok() && page > 1) break;
    if (!html.ok() || std::string_view(kHead).starts_with(*html) ||
        absl::StrContains(*html, "<title>Diorama catalog</title>")) {
      continue;
    }
    return Invalid(storage.Locate(PageName(page)),
                   ": is not Diorama's, and would be lost; move it, ",
                   "choose another folder with --out, or add --overwrite");
  }
  return absl::OkStatus();
}

absl::Status WriteGallery(CatalogStorage& storage,
                          const std::vector<const v1::CatalogEntry*>& entries,
                          const FloorPlans& drawn) {
  std::vector<const v1::CatalogEntry*> scenes;
  std::vector<const v1::CatalogEntry*> failed;
  for (const auto* entry : entries) (entry->error().empty() ? scenes : failed).push_back(entry);
  const int shown = std::min<size_t>(scenes.size(), kScenesPerPage * kMaxGalleryPages);
  const int pages = std::max(1, (shown + kScenesPerPage - 1) / kScenesPerPage);
  const std::string summary = absl::StrCat(
      "<p>", Counted(scenes.size(), "scene"),
      std::cmp_less(shown, scenes.size()) ? absl::StrCat(", the first ", shown, " shown") : "",
      R"( · <a href="manifest.jsonl">manifest</a></p>)", "\n");

  for (int page = 1; page <= pages; ++page) {
    const std::string navigation = Navigation(page, pages);
    std::string html =
        absl::StrCat(kHead, summary, navigation, page == 1 ? Failures(failed) : "", "<main>\n");
    const int first = (page - 1) * kScenesPerPage;
    std::vector<std::string> cards(std::min(shown - first, kScenesPerPage));
    ParallelFor(cards.size(), kCardsAtOnce, [&](int index, int /*worker*/) {
      cards[index] = Card(storage, *scenes[first + index], drawn);
    });
    absl::StrAppend(&html, absl::StrJoin(cards, ""), "</main>\n", navigation, "</html>\n");
    RETURN_IF_ERROR(storage.Write(PageName(page), html));
  }
  for (int page = pages + 1; page <= kMaxGalleryPages && storage.Read(PageName(page)).ok();
       ++page) {
    storage.Remove(PageName(page));
  }
  return absl::OkStatus();
}

}  // namespace diorama::pipeline
