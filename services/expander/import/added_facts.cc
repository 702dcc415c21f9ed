#include "services/expander/import/added_facts.h"

#include <algorithm>
#include <filesystem>
#include <map>
#include <set>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "common/facts/entries.h"
#include "common/status.h"
#include "common/words.h"
#include "platform/blobs/content_hash.h"
#include "platform/knowledge/facts_files.h"

namespace diorama::expander {
namespace {

namespace fs = std::filesystem;
using Imported = KnowledgeManifest::FactsFile;

std::string OriginKey(const std::string& name) { return "knowledge/origin/" + ContentHash(name); }

// "places.facts", "places.facts (2)", …
std::string Numbered(const std::string& name, int number) {
  return number == 1 ? name : absl::StrCat(name, " (", number, ")");
}

std::set<std::string> Subjects(const facts::File& file, std::vector<std::string>& faults) {
  std::vector<facts::Entry> entries;
  facts::ReadEntries(file, entries, faults);
  std::set<std::string> names;
  for (const facts::Entry& entry : entries) names.insert(NameKey(entry.name));
  return names;
}

absl::StatusOr<bool> HasMostOf(const std::set<std::string>& subjects, const Imported& old,
                               BlobStore& blobs) {
  const absl::StatusOr<std::string> text = blobs.Get(old.blob);
  // Importing a file again is the cure for its lost blob.
  if (absl::IsNotFound(text.status())) return true;
  RETURN_IF_ERROR(text.status());
  std::vector<std::string> ignored;
  const std::set<std::string> before = Subjects({old.name, *text, /*amends=*/true}, ignored);
  const auto kept =
      std::ranges::count_if(before, [&](auto& one) { return subjects.contains(one); });
  return 2 * kept > std::ssize(before) || before.empty();
}

}  // namespace

absl::StatusOr<AddedFacts> AddFacts(const Environment& environment,
                                    const std::vector<facts::File>& files,
                                    KnowledgeManifest& manifest) {
  AddedFacts added;
  if (files.empty()) return added;
  std::map<std::string, std::string> origins;
  for (const Imported& old : manifest.facts) {
    ASSIGN_OR_RETURN(const auto origin, environment.store->Get(OriginKey(old.name)));
    origins[old.name] = origin.value_or("");
  }
  std::set<std::string> fresh;
  for (const facts::File& file : files) {
    std::vector<std::string> faults;
    const std::set<std::string> subjects = Subjects(file, faults);
    if (facts::HasEnough(faults)) faults.back() = "and more";
    if (!faults.empty()) return Invalid(absl::StrJoin(faults, "\n"));
    ASSIGN_OR_RETURN(const std::string blob, environment.blobs->Keep(file.text));
    std::error_code error;
    // A pipe has no path to be known by.
    const std::string path =
        fs::is_regular_file(file.name, error) ? fs::canonical(file.name, error).string() : "";
    const std::string own = DecodeText(fs::path(file.name).filename().string());

    auto place = std::ranges::find_if(manifest.facts, [&](const Imported& old) {
      return !path.empty() && origins[old.name] == path;
    });
    int number = 1;
    for (; place == manifest.facts.end() && origins.contains(Numbered(own, number)); ++number) {
      const auto old = std::ranges::find(manifest.facts, Numbered(own, number), &Imported::name);
      if (old->blob == blob) {
        place = old;
      } else if (!fresh.contains(old->name) && !fs::exists(origins[old->name], error)) {
        ASSIGN_OR_RETURN(const bool moved, HasMostOf(subjects, *old, *environment.blobs));
        if (!moved) continue;
        place = old;
        added.notes.push_back(absl::StrCat(file.name, " replaces the earlier ", old->name));
      }
    }
    if (place == manifest.facts.end()) {
      place = manifest.facts.insert(place, {Numbered(own, number)});
      if (number > 1) {
        added.notes.push_back(absl::StrCat("another ", own, " was imported before, and stays; ",
                                           file.name, " is added as ", place->name));
      }
    }
    place->blob = blob;
    origins[place->name] = path;
    fresh.insert(place->name);
  }
  for (const std::string& name : fresh) added.origins.Put(OriginKey(name), origins[name]);
  RETURN_IF_ERROR(LoadFacts(environment, manifest).status());
  return added;
}

}  // namespace diorama::expander
