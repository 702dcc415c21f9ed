#include "services/assets/added/preparation.h"

#include <algorithm>
#include <mutex>
#include <set>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/strip.h"
#include "common/parallel.h"
#include "common/status.h"
#include "common/words.h"
#include "services/assets/added/added_models.h"
#include "services/assets/library/library.h"
#include "services/assets/pack/pack_reading.h"

namespace diorama::assets {
namespace {

using Path = std::filesystem::path;
using Stored = v1::StoredModel;

constexpr size_t kMaxKeyBytes = 300;
constexpr size_t kMaxMessageBytes = 600;
constexpr size_t kMaxLookUps = 5000;
constexpr char kUnstatedLicence[] = "unstated";
// The models that one thread takes at a time.
constexpr size_t kShare = 32;

// One model on its way.
struct Work {
  FoundModel found;  // Its `problem` is its own fault.
  size_t pack = 0;   // The path that it was found under.
  PackMember member;
  AddReport::Added added;
  std::vector<std::string> notes;

  bool is_sound() const { return found.problem.ok() && !found.is_helper; }
};

std::string Refusal(const FoundModel& model) {
  absl::string_view why = model.problem.message().substr(0, kMaxMessageBytes);
  if (absl::StartsWith(why, model.label)) return OneLine(std::string(why));
  if (absl::EndsWith(model.label, model.raw.file)) absl::ConsumePrefix(&why, model.raw.file + ": ");
  return OneLine(absl::StrCat(model.label, ": ", why));
}

absl::StatusOr<std::vector<Work>> FindAll(const AddRequest& request) {
  std::vector<Work> all;
  for (size_t pack = 0; pack < request.paths.size(); ++pack) {
    std::vector<FoundModel> models = FindModels(request.paths[pack], request.defaults);
    // Files that are named one by one, as by a shell's *, are one pack if they share a folder.
    const bool goes_on = models.size() == 1 && !all.empty() &&
                         all.back().found.raw.files.root == models[0].raw.files.root;
    for (FoundModel& found : models) {
      if (found.key.size() > kMaxKeyBytes) {
        found.problem.Update(Invalid("its path is over ", kMaxKeyBytes, " bytes"));
      }
      const std::string file = found.raw.file.empty() ? found.key : found.raw.file;
      PackMember member{.path = DecodeText(absl::StrCat(found.folder, "/", file)),
                        .is_named = found.is_named,
                        .has_role = found.raw.description.role.has_value(),
                        .description = found.raw.description};
      all.push_back({std::move(found), goes_on ? all.back().pack : pack, std::move(member)});
    }
    if (all.size() > kMaxAddedModels) {
      return Invalid(request.paths[pack].string(), ": that is over the limit of ", kMaxAddedModels,
                     " models");
    }
  }
  return all;
}

v1::LookUpThingsRequest WordsOf(const std::vector<Work>& all, const PackWords& table,
                                const PackKnowledge& knowledge) {
  const Namer namer(table, knowledge);
  std::vector<std::string> paths;
  std::set<std::string> words;
  for (const Work& work : all) {
    if (!work.is_sound() || work.found.raw.file.empty()) continue;
    const KnownThing* named = namer.Find(work.member.description.names);
    if (!work.found.is_named) paths.push_back(work.member.path);
    if (work.found.is_named && named != nullptr) words.insert(named->name);
  }
  for (const std::string& word : namer.WordsToLookUp(paths)) words.insert(word);
  v1::LookUpThingsRequest request;
  for (const std::string& word : words) {
    if (request.names().size() < static_cast<int>(kMaxLookUps)) request.add_names(word);
  }
  return request;
}

class Preparer {
 public:
  Preparer(const Environment& environment, bool keeps, const OnProgress& on_progress)
      : environment_(environment), keeps_(keeps), on_progress_(on_progress) {}

  absl::Status SurveyAll(std::vector<Work>& all) {
    return InShares(all, "reading", [&](const std::vector<Work*>& share) {
      std::vector<const RawModel*> models;
      for (const Work* work : share) models.push_back(&work->found.raw);
      return SurveyEach(models, [&](size_t i, const absl::StatusOr<Survey>& survey) {
        if (survey.ok()) share[i]->member.survey = *survey;
        return Settle(*share[i], survey.status());
      });
    });
  }

  absl::Status ConvertAll(std::vector<Work>& all) {
    return InShares(all, "converting", [&](const std::vector<Work*>& share) {
      std::vector<std::pair<const RawModel*, std::optional<glm::vec3>>> models;
      for (Work* work : share) {
        work->found.raw.description = work->member.description;
        models.emplace_back(&work->found.raw, work->member.typical);
      }
      return ConvertEach(models, [&](size_t i, const absl::StatusOr<ConvertedModel>& converted) {
        return Settle(*share[i],
                      converted.ok() ? Store(*converted, *share[i]) : converted.status());
      });
    });
  }

 private:
  // Those that are sound and have a file.
  absl::Status InShares(std::vector<Work>& all, const char* step,
                        const std::function<absl::Status(const std::vector<Work*>&)>& run) {
    std::vector<Work*> open;
    for (Work& work : all) {
      if (work.is_sound() && !work.found.raw.file.empty()) open.push_back(&work);
    }
    progress_ = {step, 0, open.size()};
    // Each thread waits for its child, and then for the disk.
    const int threads = 2 * std::max(environment_.threads, 1);
    const size_t size = std::clamp<size_t>(open.size() / threads, 1, kShare);
    return TryInParallel(static_cast<int>((open.size() + size - 1) / size), threads, [&](int i) {
      const auto at = [&](size_t share) {
        return open.data() + std::min(share * size, open.size());
      };
      return run({at(i), at(i + 1)});
    });
  }

  absl::Status Settle(Work& work, const absl::Status& status) {
    if (!status.ok() && !absl::IsInvalidArgument(status)) return status;
    work.found.problem = status;
    const std::lock_guard lock(mutex_);
    ++progress_.done;
    if (on_progress_) on_progress_(progress_);
    return absl::OkStatus();
  }

  // A pack's models share their textures.
  absl::StatusOr<std::string> StoreOnce(const std::string& bytes) {
    std::string hash = ContentHash(bytes);
    if (const std::lock_guard lock(mutex_); !stored_.insert(hash).second) return hash;
    return keeps_ ? environment_.blobs->Keep(bytes) : environment_.blobs->Put(bytes);
  }

  // Their paths start at the nearest folder that holds them all.
  absl::Status KeepOriginals(const FoundModel& found, const std::vector<std::string>& files,
                             Stored& model) {
    const Path root = RealPath(found.raw.files.root);
    std::vector<Path> places;
    for (const std::string& file : files) places.push_back((root / file).lexically_normal());
    Path top = places.front().parent_path();
    const auto is_outside = [&](const Path& place) {
      return *place.lexically_relative(top).begin() == "..";
    };
    while (top.has_relative_path() && std::ranges::any_of(places, is_outside))
      top = top.parent_path();
    for (size_t i = 0; i < files.size(); ++i) {
      const absl::StatusOr<std::string> bytes = found.raw.files.read(files[i]);
      if (!bytes.ok()) return Invalid(bytes.status().message());
      v1::OriginalFile& original = *model.add_originals();
      original.set_path(DecodeText(places[i].lexically_relative(top).string()));
      ASSIGN_OR_RETURN(*original.mutable_hash(), StoreOnce(*bytes));
    }
    return absl::OkStatus();
  }

  absl::Status Store(const ConvertedModel& converted, Work& work) {
    Stored& model = work.added.model;
    ASSIGN_OR_RETURN(*model.mutable_hash(), StoreOnce(converted.glb));
    RETURN_IF_ERROR(KeepOriginals(work.found, converted.files, model));
    *model.mutable_size() = ToMessage(converted.size);
    if (converted.hole) *model.mutable_hole() = *converted.hole;
    work.notes = converted.notes;
    work.added.reading = converted.reading;
    if (converted.full.glb.empty()) return absl::OkStatus();
    v1::FullModel& full = *model.mutable_full();
    ASSIGN_OR_RETURN(*full.mutable_hash(), StoreOnce(converted.full.glb));
    for (const std::string& image : converted.full.images)
      RETURN_IF_ERROR(StoreOnce(image).status());
    *full.mutable_size() = model.size();
    for (const std::string& name : converted.full.animations) full.add_animations(name);
    return absl::OkStatus();
  }

  const Environment& environment_;
  bool keeps_;
  const OnProgress& on_progress_;
  std::mutex mutex_;
  Progress progress_;
  std::set<std::string> stored_;
};

// Returns what the user should know of each pack's scale.
std::vector<std::string> ReadPacks(const Namer& namer, std::vector<Work>& all) {
  std::map<size_t, std::vector<Work*>> packs;
  for (Work& work : all) {
    if (work.is_sound()) packs[work.pack].push_back(&work);
  }
  std::vector<std::string> advice;
  for (const auto& [number, works] : packs) {
    std::vector<PackMember> members;
    for (Work* work : works) members.push_back(std::move(work->member));
    const std::optional<float> scale = ReadTogether(namer, members);
    if (scale) {
      advice.push_back(absl::StrFormat(
          "%d models of %s share one scale, %g times that of their files; --fit alone sizes each "
          "by itself",
          std::ranges::count(members, true, &PackMember::in_scale), OneLine(works[0]->found.folder),
          *scale));
    }
    for (size_t i = 0; i < works.size(); ++i) works[i]->member = std::move(members[i]);
  }
  return advice;
}

// The hole decides between a wall's doorway, a door and a mere frame.
Stored::Role RoleByHole(Stored::Role named, const Stored& model) {
  const v1::Opening& hole = model.hole();
  const bool reaches_floor = model.has_hole() && hole.sill() < 0.03 * model.size().height();
  if (named == Stored::DOOR && reaches_floor) {
    if (hole.width() > 0.7 * model.size().width()) return Stored::PART;
    // A narrow one is a door of glass.
    return model.size().width() > 0.6 * model.size().height() ? Stored::DOORWAY : named;
  }
  if (named == Stored::DOORWAY && !reaches_floor) return Stored::PART;
  if (named == Stored::WALL && model.has_hole()) return Stored::PART;
  return named;
}

void Describe(const std::string& library, Work& work) {
  const PackMember& member = work.member;
  Description description = member.description;
  Stored& model = work.added.model;
  model.set_id(IdFor(library, work.found.key));
  model.mutable_names()->Add(description.names.begin(), description.names.end());
  model.mutable_styles()->Add(description.styles.begin(), description.styles.end());
  model.mutable_words()->Add(member.words.begin(), member.words.end());
  model.set_prefab(description.prefab);
  if (!model.has_size()) *model.mutable_size() = ToMessage(*description.size);
  if (member.in_scale)
    model.set_pack(OneLine(work.found.folder.empty() ? "pack" : work.found.folder));
  if (member.thing != nullptr) {
    model.mutable_lineage()->Add(member.thing->lineage.begin(), member.thing->lineage.end());
  }
  model.set_role(*description.role);
  if (!member.has_role) model.set_role(RoleByHole(model.role(), model));
  const std::string title =
      work.found.is_named ? description.names.front() : NameFromPath(DecodeText(work.found.key));
  *model.mutable_credit() =
      MakeCredit(description.title.empty() ? title : description.title, description.author,
                 description.licence.empty() ? kUnstatedLicence : description.licence, library);
  description.role = model.role();
  work.added.description = std::move(description);
  work.added.file = work.found.raw.file;
  work.added.is_known = member.thing != nullptr || model.role() > Stored::DRESSED;
}

void Report(const std::string& library, std::vector<Work>& all, AddReport& report,
            std::vector<FoundModel>& sources) {
  std::set<std::string> seen;
  int copies = 0;
  for (Work& work : all) {
    FoundModel& found = work.found;
    if (found.is_helper) {
      report.notes.push_back(
          OneLine(found.label) +
          ": passed over as a collision hull or a coarser level of detail; --helpers keep adds it");
      continue;
    }
    const Stored& model = work.added.model;
    if (work.is_sound()) Describe(library, work);
    if (work.is_sound() &&
        !seen.insert(model.prefab().empty() ? found.origin.string() : model.id()).second) {
      found.problem = Invalid("another is already ", model.id(), "; give each file or prefab once");
    }
    if (!work.is_sound()) {
      report.refused.push_back(Refusal(found));
      continue;
    }
    for (const std::string& note : work.notes) {
      report.notes.push_back(OneLine(found.label + ": " + note));
    }
    copies += found.other_formats;
    report.added.push_back(std::move(work.added));
    sources.push_back(std::move(found));
  }
  if (copies > 0) {
    report.advice.push_back("passed over the same models in other formats: " +
                            Counted(copies, "file"));
  }
}

PackKnowledge KnownIn(const AddRequest& request) {
  return {{request.known.things().begin(), request.known.things().end()}};
}

}  // namespace

std::string OneLine(const std::string& text) {
  std::string line = DecodeText(text);
  std::ranges::replace_if(line, absl::ascii_iscntrl, ' ');
  return line;
}

std::string IdFor(const std::string& library, const std::string& key) {
  // A # would end the id in a source.
  return absl::StrCat(library, "/", absl::StrReplaceAll(OneLine(key), {{"#", "_"}}));
}

absl::StatusOr<v1::LookUpThingsRequest> WordsOfModels(const Environment& environment,
                                                      const AddRequest& request) {
  ASSIGN_OR_RETURN(const Curation curation, ReadCuration(environment.folders.data / "assets"));
  ASSIGN_OR_RETURN(const std::vector<Work> all, FindAll(request));
  return WordsOf(all, curation.pack_words, KnownIn(request));
}

absl::StatusOr<AddReport> PrepareModels(const Environment& environment, const AddRequest& request,
                                        bool keeps, const OnProgress& on_progress,
                                        std::vector<FoundModel>& sources) {
  ASSIGN_OR_RETURN(const Curation curation, ReadCuration(environment.folders.data / "assets"));
  ASSIGN_OR_RETURN(std::vector<Work> all, FindAll(request));
  PackKnowledge knowledge = KnownIn(request);
  if (request.look_up) {
    ASSIGN_OR_RETURN(knowledge.meanings,
                     request.look_up(WordsOf(all, curation.pack_words, knowledge)));
  }
  const Namer namer(curation.pack_words, knowledge);
  Preparer preparer(environment, keeps, on_progress);
  RETURN_IF_ERROR(preparer.SurveyAll(all));
  AddReport report{.advice = ReadPacks(namer, all)};
  RETURN_IF_ERROR(preparer.ConvertAll(all));
  Report(absl::AsciiStrToLower(request.library), all, report, sources);
  return report;
}

}  // namespace diorama::assets
