#include "services/expander/handler.h"

#include <utility>

#include "common/parallel.h"
#include "common/space/room_message.h"
#include "common/status.h"
#include "common/words.h"
#include "services/expander/inventory/offers.h"
#include "services/expander/inventory/setting.h"
#include "services/expander/lexicon/place_finder.h"
#include "services/expander/messages.h"
#include "services/expander/wishes/wish_granting.h"

namespace diorama::expander {
namespace {

constexpr int kMaxGuesses = 64;
constexpr int kMaxLookUps = 5000;
// Further kinds of object are placed without their facts.
constexpr int kWantedAtOnce = 100;

}  // namespace

absl::StatusOr<std::unique_ptr<Handler>> Handler::Open(const Environment& environment) {
  ASSIGN_OR_RETURN(Lexicon lexicon, Lexicon::Open(environment));
  return std::make_unique<Handler>(std::move(lexicon), environment.threads);
}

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
  *request.mutable_direction() = brief.direction();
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
    space.mutable_objects()->MergeFrom(reply->objects());
    space.mutable_relations()->MergeFrom(reply->relations());
    space.mutable_credits()->Swap(reply->mutable_credits());
    break;
  }
  return reply.status();
}

absl::StatusOr<v1::LookUpThingsReply> Handler::LookUpThings(
    const v1::LookUpThingsRequest& request) const {
  RETURN_IF_ERROR(CheckCount("names", request.names_size(), kMaxLookUps));
  RETURN_IF_ERROR(
      CheckRange("the length of place", request.place().size(), 0, kMaxPromptBytes, "bytes"));
  Order usual;
  const std::vector<std::string> place = SplitWords(NormalizeName(request.place()));
  if (const auto match = place.empty() ? absl::NotFoundError("") : FindPlace(lexicon_, place);
      match.ok()) {
    usual.place = lexicon_.facts.DescribePlace({match->like});
    usual.area = DrawSetting(usual.place, {}).area();
    OfferFacts(usual);
  }
  v1::LookUpThingsReply reply;
  while (reply.meanings_size() < request.names_size()) {
    Wishes wishes;
    for (int i = reply.meanings_size();
         i < request.names_size() && wishes.with.size() < kWantedAtOnce; ++i) {
      RETURN_IF_ERROR(
          CheckRange("the length of a name", request.names(i).size(), 1, kMaxNameBytes, "bytes"));
      wishes.with.push_back({NormalizeName(request.names(i))});
    }
    Order order = usual;
    const Granted granted = GrantWishes(lexicon_, {wishes}, order);
    std::vector<Item> items = TakeInventory(lexicon_.facts, order).items;
    for (Item& item : items) AddWordNetNames(lexicon_, item.thing);
    for (size_t i = 0; i < wishes.with.size(); ++i) {
      v1::LookUpThingsReply::Meaning& meaning = *reply.add_meanings();
      const auto item =
          std::ranges::find(items, granted.meant[i], [](const Item& it) { return it.thing.name; });
      if (item != items.end()) {
        WriteItem(*item, *meaning.mutable_thing());
        continue;
      }
      const std::string& name = wishes.with[i].name;
      const std::string hint = DidYouMean(Suggest(name, lexicon_.facts.things().AllNames()));
      meaning.set_refusal("no thing is called " + Quoted(name) +
                          (hint.empty() ? "; try a plainer word" : hint));
    }
  }
  return reply;
}

absl::StatusOr<v1::ListPlacesReply> Handler::ListPlaces(const v1::ListPlacesRequest&) const {
  return ListKnown(lexicon_.facts);
}

}  // namespace diorama::expander
