#include "pipeline/unmet_wishes.h"

#include <algorithm>
#include <map>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "common/request_source.h"
#include "common/utf8.h"
#include "common/words.h"

namespace diorama::pipeline {
namespace {

constexpr char kCure[] = "; try another seed or a larger room";

void NoteThing(const v1::WantedThing& wanted, const v1::Scene& scene,
               std::vector<std::string>& notes) {
  if (wanted.name() == "window") {
    if (const int windows = scene.room().windows_size(); windows != wanted.count()) {
      notes.push_back(absl::StrCat("the number of windows is ", windows, ", not ", wanted.count(),
                                   "; to set it, give your own room"));
    }
    return;
  }
  const auto placed =
      std::ranges::count(scene.placements(), wanted.name(), &v1::Placement::category);
  const auto unplaced =
      std::ranges::count(scene.unplaced(), wanted.name(), &v1::Unplaced::category);
  if (unplaced == 0 || (placed > 0 && wanted.count() == 0)) return;
  notes.push_back(absl::StrCat("there is room for ", placed, " of the ", placed + unplaced, " ",
                               Quoted(wanted.name()), " that you asked for", kCure));
}

}  // namespace

std::vector<std::string> UnmetWishes(const v1::Wishes& wishes, const v1::Scene& scene) {
  std::vector<std::string> notes;
  for (const v1::WantedThing& wanted : wishes.with()) NoteThing(wanted, scene, notes);
  if (wishes.relations().empty()) return notes;
  std::map<std::string, std::string> categories;
  for (const v1::Placement& placed : scene.placements())
    categories[placed.id()] = placed.category();
  for (const v1::Unplaced& unplaced : scene.unplaced())
    categories[unplaced.id()] = unplaced.category();
  for (const v1::Relation& dropped : scene.dropped()) {
    const bool placed =
        std::ranges::count(scene.placements(), dropped.subject(), &v1::Placement::id) > 0;
    if (dropped.source() != kRequestSource || !placed) continue;
    const auto object = categories.find(dropped.object());
    AddName(notes, absl::StrCat("could not keep the wish \"", categories[dropped.subject()], " ",
                                absl::StrReplaceAll(dropped.label(), {{"_", " "}}), " ",
                                object == categories.end() ? dropped.object() : object->second,
                                "\"", kCure));
  }
  return notes;
}

}  // namespace diorama::pipeline
