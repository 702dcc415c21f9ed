#include "services/expander/handler.h"

#include <utility>

#include "common/parallel.h"
#include "common/space/room_message.h"
#include "common/status_macros.h"
#include "common/utf8.h"
#include "common/words.h"
#include "services/expander/expand.h"
#include "services/expander/knowledge.h"
#include "services/expander/lexicon/place_finder.h"
#include "services/expander/messages.h"

namespace diorama::expander {
namespace {

constexpr int kMaxGuesses = 64;
constexpr int kMaxLookUps = 5000;
constexpr int kMaxNameBytes = 200;
// Further kinds of object are placed without their facts.
constexpr int kWantedAtOnce = 100;

}  // namespace

absl::StatusOr<std::unique_ptr<Handler>> Handler::Open(const Environment& environment) {
  ASSIGN_OR_RETURN(std::unique_ptr<Knowledge> knowledge, Knowledge::Open(environment));
  return std::make_unique<Handler>(std::move(knowledge), environment.threads);
}

Handler::Handler(std::unique_ptr<const Knowledge> knowledge, int threads)
    : knowledge_(std::move(knowledge)), threads_(threads) {}

Handler::~Handler() = default;

absl::StatusOr<v1::Brief> Handler::WriteBrief(const v1::Brief& draft) const {
  RETURN_IF_ERROR(CheckCount("spaces", draft.spaces_size(), kMaxSpaces));
  v1::Brief brief = draft;
  auto& spaces = *brief.mutable_spaces();
  RETURN_IF_ERROR(
      TryInParallel(spaces.size(), threads_, [&](int i) { return FillIn(draft, spaces[i]); }));
  return brief;
}

absl::Status Handler::FillIn(const v1::Brief& brief, v1::SpaceBrief& space) const {
  RETURN_IF_ERROR(CheckRange("the number of guesses", space.guesses_size(), 1, kMaxGuesses));
  v1::ExpandRequest request;
  request.set_seed(space.seed());
  *request.mutable_sources() = brief.sources();
  *request.mutable_wishes() = space.wishes();
  // Objects count as wishes, so that what is known of each kind comes back with the rest.
  auto& wanted = *request.mutable_wishes()->mutable_with();
  for (const v1::Object& object : space.objects()) {
    if (wanted.size() < kWantedAtOnce &&
        std::ranges::count(wanted, object.category(), &v1::WantedThing::name) == 0) {
      wanted.Add()->set_name(object.category());
    }
  }
  absl::StatusOr<v1::ExpandReply> reply;
  for (v1::SpaceBrief::Guess guess : space.guesses()) {
    request.set_prompt(guess.prompt());
    reply = guess.terrain().empty() ? Expand(request) : v1::ExpandReply();
    if (!reply.ok() && guess.stated()) {
      return guess.note().empty() ? reply.status()
                                  : Invalid(guess.note(), ": ", reply.status().message());
    }
    if (reply.status().GetPayload(kOutdoors) && !space.open_ground().empty()) {
      guess.set_terrain(space.open_ground());
      reply = v1::ExpandReply();
    }
    if (!reply.ok()) continue;
    // What it made of a guess or of a prop's name is no news: nobody chose those words.
    if (brief.has_cast() && !reply->notes().empty()) {
      *request.mutable_wishes() = space.wishes();
      *reply->mutable_notes() = (guess.stated() ? Expand(request) : v1::ExpandReply())
                                    .value_or(v1::ExpandReply())
                                    .notes();
    }
    space.clear_guesses();
    *space.add_guesses() = std::move(guess);
    space.mutable_wishes()->Swap(reply->mutable_wishes());
    space.mutable_place()->Swap(reply->mutable_place());
    space.mutable_things()->Swap(reply->mutable_items());
    space.mutable_notes()->Swap(reply->mutable_notes());
    space.mutable_ignored_words()->Swap(reply->mutable_ignored_words());
    space.mutable_credits()->Swap(reply->mutable_credits());
    break;
  }
  return reply.status();
}

absl::StatusOr<v1::LookUpThingsReply> Handler::LookUpThings(
    const v1::LookUpThingsRequest& request) const {
  RETURN_IF_ERROR(CheckCount("names", request.names_size(), kMaxLookUps));
  RETURN_IF_ERROR(
      CheckRange("the length of place", request.place().size(), 0, 5 * kMaxNameBytes, "bytes"));
  const Lexicon& lexicon = knowledge_->lexicon();
  v1::LookUpThingsReply reply;
  while (reply.meanings_size() < request.names_size()) {
    std::vector<std::string> names;
    for (int i = reply.meanings_size(); i < request.names_size() && names.size() < kWantedAtOnce;
         ++i) {
      RETURN_IF_ERROR(
          CheckRange("the length of a name", request.names(i).size(), 1, kMaxNameBytes, "bytes"));
      names.push_back(NormalizeName(request.names(i)));
    }
    const auto things = expander::LookUpThings(lexicon, NormalizeName(request.place()), names);
    for (size_t i = 0; i < names.size(); ++i) {
      v1::LookUpThingsReply::Meaning& meaning = *reply.add_meanings();
      if (things[i]) {
        WriteItem(*things[i], *meaning.mutable_thing());
        continue;
      }
      const std::string hint = DidYouMean(Suggest(names[i], lexicon.facts.things().AllNames()));
      meaning.set_refusal("no thing is called " + Quoted(names[i]) +
                          (hint.empty() ? "; try a plainer word" : hint));
    }
  }
  return reply;
}

absl::StatusOr<v1::ExpandReply> Handler::Expand(const v1::ExpandRequest& request) const {
  ASSIGN_OR_RETURN(const Query query, ReadQuery(request));
  ASSIGN_OR_RETURN(const Expansion expansion,
                   expander::Expand(knowledge_->lexicon(), knowledge_->harvests(), query));
  return ToReply(expansion, request.explain());
}

absl::StatusOr<v1::ListPlacesReply> Handler::ListPlaces(const v1::ListPlacesRequest&) const {
  return ListKnown(knowledge_->lexicon().facts);
}

absl::StatusOr<std::string> Handler::PlaceNamedIn(const std::string& prompt) const {
  v1::ExpandRequest request;
  request.set_prompt(prompt);
  ASSIGN_OR_RETURN(const Query query, ReadQuery(request));
  return expander::PlaceNamedIn(knowledge_->lexicon(), query.prompt);
}

const std::string& Handler::version() const { return knowledge_->version(); }

}  // namespace diorama::expander
