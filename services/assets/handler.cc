#include "services/assets/handler.h"

#include <algorithm>
#include <iterator>
#include <optional>
#include <utility>
#include <vector>

#include "common/bounds.h"
#include "common/status.h"
#include "common/words.h"
#include "glm/common.hpp"
#include "services/assets/library/library.h"
#include "services/assets/model_source.h"

namespace diorama::assets {
namespace {

constexpr int kMaxModelsARequest = 2000;
constexpr int kMaxOtherNames = 200;
constexpr size_t kMaxNameBytes = 200;
constexpr size_t kMaxSourceBytes = 4000;
constexpr size_t kMaxShownBytes = 1000;
constexpr int kDefaultSearchLimit = 10;

absl::Status CheckName(absl::string_view field, const std::string& name, size_t limit) {
  if (name.size() <= limit && !NameKey(name).empty()) return absl::OkStatus();
  return Invalid(field, " needs a word, and at most ", limit, " bytes");
}

// Nothing if no side is given.
absl::StatusOr<std::optional<glm::vec3>> ReadSize(const std::string& owner, const v1::Size& size) {
  const std::initializer_list<double> sides = {size.width(), size.height(), size.depth()};
  if (std::ranges::all_of(sides, [](double side) { return side == 0; })) return std::nullopt;
  if (std::ranges::all_of(sides, [](double side) { return side > 0 && side <= kLongestSide; })) {
    return glm::max(glm::vec3(size.width(), size.height(), size.depth()), kShortestSide);
  }
  return Invalid("the size of ", Quoted(owner),
                 " needs a width, height and depth over 0 and at most ", kLongestSide, " m");
}

absl::Status ReadAttributes(const v1::Attributes& attributes, Wanted& wanted) {
  RETURN_IF_ERROR(CheckCount("words", attributes.words_size(), kMaxOtherNames));
  RETURN_IF_ERROR(CheckCount("shows", attributes.shows_size(), kMaxOtherNames));
  const std::vector<std::string> shapes = {"round",       "oval",      "square",
                                           "rectangular", "hexagonal", "l-shaped"};
  wanted.shape = attributes.shape();
  if (!wanted.shape.empty() && !HasName(shapes, wanted.shape)) {
    return Invalid("there is no shape ", Quoted(wanted.shape), SuggestOrList(wanted.shape, shapes));
  }
  std::vector<std::string> words(attributes.words().begin(), attributes.words().end());
  words.insert(words.end(), {wanted.shape, attributes.material(), attributes.pattern()});
  for (const std::string& word : words) {
    RETURN_IF_ERROR(CheckCount("bytes of a word", word.size(), kMaxNameBytes));
    if (const std::string key = NameKey(word); !key.empty()) AddName(wanted.words, key);
  }
  for (const std::string& shown : attributes.shows()) {
    RETURN_IF_ERROR(CheckCount("bytes of what a thing shows", shown.size(), kMaxShownBytes));
    wanted.shows.push_back(shown);
  }
  wanted.broken = attributes.broken();
  return absl::OkStatus();
}

absl::StatusOr<Wanted> ReadThing(const v1::Thing& thing) {
  RETURN_IF_ERROR(CheckName("a thing's name", thing.name(), kMaxNameBytes));
  RETURN_IF_ERROR(CheckCount("synonyms", thing.synonyms_size(), kMaxOtherNames));
  RETURN_IF_ERROR(CheckCount("lineage", thing.lineage_size(), kMaxOtherNames));
  Wanted wanted{.name = NormalizeName(thing.name()),
                .synonyms = {thing.synonyms().begin(), thing.synonyms().end()},
                .lineage = {thing.lineage().begin(), thing.lineage().end()},
                .has_front = thing.traits().has_front(),
                .joins = thing.traits().joins(),
                .fitted = thing.traits().fitted(),
                .varied = thing.traits().varied()};
  ASSIGN_OR_RETURN(wanted.size, ReadSize(thing.name(), thing.size()));
  RETURN_IF_ERROR(ReadAttributes(thing.attributes(), wanted));
  return wanted;
}

// A placeholder stays plain, so that its name can be read.
absl::Status AddFinishes(const v1::Thing& thing, const v1::Look& look,
                         std::vector<ModelJob>& jobs) {
  ASSIGN_OR_RETURN(const Finish finish, ReadFinish(thing.attributes(), look));
  for (int i = 0; i < std::ssize(jobs); ++i) {
    ModelJob& job = jobs[i];
    if (job.model.placeholder()) continue;
    job.finish = finish;
    TakePalette(look, thing.name(), i, job.finish);
    // Its recipe weaves the pattern in.
    const std::optional<ModelSource> source = ParseSource(job.model.source());
    if (source && HasName(source->rendition.kinds, finish.pattern)) job.finish.pattern.clear();
  }
  return absl::OkStatus();
}

absl::StatusOr<Selection> ReadFilter(const Collection& collection, const v1::ModelFilter& filter) {
  RETURN_IF_ERROR(CheckCount("libraries", filter.libraries_size(), kMaxOtherNames));
  RETURN_IF_ERROR(CheckCount("licences", filter.licences_size(), kMaxOtherNames));
  return collection.Select({filter.libraries().begin(), filter.libraries().end()},
                           {filter.licences().begin(), filter.licences().end()});
}

}  // namespace

absl::StatusOr<std::unique_ptr<Handler>> Handler::Open(const Environment& environment,
                                                       const OnlineSettings& online) {
  ASSIGN_OR_RETURN(Collection collection, Collection::Open(environment));
  return std::make_unique<Handler>(
      Sources{environment, std::move(collection), PictureFolder(environment.folders), online});
}

Handler::Handler(Sources sources)
    : sources_(std::move(sources)),
      version_(sources_.collection.Version(sources_.pictures.edition())) {}

absl::StatusOr<Models> Handler::Obtain(std::vector<ModelJob> jobs, BlobCheck check) const {
  for (ModelJob& job : jobs) {
    if (job.model.library_version().empty() && collection().IsAdded(job.model.source())) {
      job.model.set_library_version(version_);
    }
  }
  return ObtainModels(sources_.environment, jobs, check);
}

absl::StatusOr<v1::ChooseModelsReply> Handler::ChooseModels(
    const v1::ChooseModelsRequest& request) const {
  RETURN_IF_ERROR(CheckCount("things", request.things_size(), kMaxModelsARequest));
  RETURN_IF_ERROR(CheckCount("styles", request.styles_size(), kMaxOtherNames));
  std::vector<std::string> styles;
  for (const std::string& style : request.styles()) styles.push_back(NormalizeName(style));
  // Recipes of plants take these as they do a style.
  const v1::Direction& direction = request.place().direction();
  for (const std::string& word : {direction.season(), direction.climate()}) {
    if (!word.empty()) styles.push_back(NormalizeName(word));
  }
  ASSIGN_OR_RETURN(Selection selection, ReadFilter(collection(), request.filter()));
  Sourcing sourcing(sources_, std::move(selection));
  v1::ChooseModelsReply reply;
  std::vector<ModelJob> jobs;
  std::vector<v1::ModelChoice*> owners;
  for (const v1::Thing& thing : request.things()) {
    ASSIGN_OR_RETURN(const Wanted wanted, ReadThing(thing));
    ASSIGN_OR_RETURN(std::vector<ModelJob> own, sourcing.ForThing(wanted, styles, request.seed()));
    RETURN_IF_ERROR(AddFinishes(thing, request.place().look(), own));
    std::ranges::move(own, std::back_inserter(jobs));
    owners.resize(jobs.size(), reply.add_choices());
    owners.back()->set_thing(thing.name());
  }
  ASSIGN_OR_RETURN(Models models, Obtain(std::move(jobs), BlobCheck::kExists));
  for (int i = 0; i < models.size(); ++i) *owners[i]->add_models() = std::move(models[i]);
  reply.mutable_notes()->Add(sourcing.notes().begin(), sourcing.notes().end());
  return reply;
}

absl::StatusOr<v1::BuildModelsReply> Handler::BuildModels(
    const v1::BuildModelsRequest& request) const {
  RETURN_IF_ERROR(CheckCount("orders", request.orders_size(), kMaxModelsARequest));
  Sourcing sourcing(sources_, {});
  std::vector<ModelJob> jobs;
  for (const v1::ModelOrder& order : request.orders()) {
    RETURN_IF_ERROR(CheckName("an order's source", order.source(), kMaxSourceBytes));
    RETURN_IF_ERROR(
        CheckCount("bytes of a library_version", order.library_version().size(), kMaxNameBytes));
    ASSIGN_OR_RETURN(const std::optional<glm::vec3> size, ReadSize(order.source(), order.size()));
    ASSIGN_OR_RETURN(jobs.emplace_back(),
                     sourcing.ForSource(order.source(), size, order.library_version()));
  }
  v1::BuildModelsReply reply;
  // A caller that found a blob damaged asks here.
  ASSIGN_OR_RETURN(*reply.mutable_models(), Obtain(std::move(jobs), BlobCheck::kIsSound));
  return reply;
}

absl::StatusOr<v1::SearchModelsReply> Handler::SearchModels(
    const v1::SearchModelsRequest& request) const {
  RETURN_IF_ERROR(CheckName("a search", request.words(), kMaxNameBytes));
  RETURN_IF_ERROR(CheckRange("limit", request.limit(), 0, kMaxModelsARequest));
  const size_t limit = request.limit() > 0 ? request.limit() : kDefaultSearchLimit;
  ASSIGN_OR_RETURN(Selection selection, ReadFilter(collection(), request.filter()));
  ASSIGN_OR_RETURN(std::vector<ModelJob> jobs,
                   Sourcing(sources_, std::move(selection)).ForWords(request.words(), limit));
  v1::SearchModelsReply reply;
  ASSIGN_OR_RETURN(*reply.mutable_assets(), Obtain(std::move(jobs), BlobCheck::kExists));
  return reply;
}

}  // namespace diorama::assets
