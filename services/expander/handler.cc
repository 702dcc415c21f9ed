#include "services/expander/handler.h"

#include <utility>

#include "common/space/room_message.h"
#include "common/status.h"
#include "common/words.h"
#include "services/expander/building/building_brief.h"
#include "services/expander/building/building_finder.h"
#include "services/expander/building/story_building.h"
#include "services/expander/inventory/offers.h"
#include "services/expander/inventory/setting.h"
#include "services/expander/lexicon/place_finder.h"
#include "services/expander/messages.h"
#include "services/expander/outdoors/site_brief.h"
#include "services/expander/space_filling.h"
#include "services/expander/wishes/wish_granting.h"

namespace diorama::expander {
namespace {

constexpr int kMaxLookUps = 5000;

// Whether the caller drew or sized one room, which a building cannot be.
bool HasOwnRoom(const v1::SpaceBrief& space) {
  v1::Room room = space.room();
  room.clear_height();
  return room.ByteSizeLong() > 0;
}

// The first space of `draft` is the request's, and any others are the caller's plan.
absl::StatusOr<v1::Brief> FromPrompt(const Lexicon& lexicon, const RoomExpander& rooms,
                                     const v1::Brief& draft) {
  const v1::SpaceBrief& asked = draft.spaces(0);
  ASSIGN_OR_RETURN(const std::optional<SiteWords> site, AsksForSite(lexicon, draft));
  if (site) return WriteSite(lexicon, rooms, *site, draft, asked.seed());
  if (draft.has_building()) {
    // With a plan, the words may be a style alone, or none.
    absl::StatusOr<Prompt> prompt = draft.prompt().empty() ? Prompt() : rooms.read(draft.prompt());
    if (absl::IsNotFound(prompt.status()) || (prompt.ok() && !prompt->place_words.empty() &&
                                              !FindBuilding(lexicon, prompt->place_words).ok())) {
      prompt = rooms.read(draft.prompt() + " building");
    }
    RETURN_IF_ERROR(prompt.status());
    return WriteBuilding(lexicon, rooms, *std::move(prompt), draft, asked.seed());
  }
  ASSIGN_OR_RETURN(Prompt prompt, rooms.read(draft.prompt()));
  const bool is_building = AsksForBuilding(lexicon, prompt, draft.extent());
  const bool is_overruled = draft.extent() == v1::Brief::AS_THE_PLACE && HasOwnRoom(asked);
  if (is_building && !is_overruled) {
    return WriteBuilding(lexicon, rooms, std::move(prompt), draft, asked.seed());
  }
  ASSIGN_OR_RETURN(v1::ExpandReply reply,
                   rooms.expand(OneRoomOf(std::move(prompt)), RequestFor(draft, asked)));
  if (is_building) {
    reply.add_notes(
        "this is one room, as it was given a size or walls; for the whole building, "
        "set the extent to building");
  }
  v1::Brief brief = draft;
  brief.mutable_phrases()->Swap(reply.mutable_phrases());
  *brief.mutable_ignored_words() = reply.ignored_words();
  FillSpace(reply, *brief.mutable_spaces(0));
  return brief;
}

}  // namespace

absl::StatusOr<std::unique_ptr<Handler>> Handler::Open(const Environment& environment) {
  ASSIGN_OR_RETURN(Lexicon lexicon, Lexicon::Open(environment));
  return std::make_unique<Handler>(std::move(lexicon), environment.threads);
}

RoomExpander Handler::Rooms() const {
  return {[this](const std::string& words) { return Read(words); },
          [this](Prompt prompt, const v1::ExpandRequest& request) {
            return ExpandRoom(std::move(prompt), request);
          },
          threads_};
}

absl::StatusOr<v1::Brief> Handler::WriteBrief(const v1::Brief& draft) const {
  const RoomExpander rooms = Rooms();
  if (!draft.has_cast() && (draft.has_building() || !draft.prompt().empty())) {
    RETURN_IF_ERROR(CheckRange("the number of spaces", draft.spaces_size(), 1,
                               draft.has_building() ? kMaxSpaces + 1 : 1));
    return FromPrompt(lexicon_, rooms, draft);
  }
  return WriteStory(lexicon_, rooms, draft);
}

absl::StatusOr<v1::ExpandReply> Handler::Expand(const v1::ExpandRequest& request) const {
  if (request.limit() < 0) return Invalid("limit: give 0 for all, or more");
  v1::Brief draft;
  *draft.add_spaces()->mutable_wishes() = request.wishes();
  *draft.mutable_sources() = request.sources();
  *draft.mutable_direction() = request.direction();
  const auto seed = request.has_seed() ? std::optional(request.seed()) : std::nullopt;
  if (!draft.direction().has_look_seed() && seed) draft.mutable_direction()->set_look_seed(*seed);
  draft.set_prompt(request.prompt());
  draft.set_extent(request.extent());
  ASSIGN_OR_RETURN(const std::optional<SiteWords> site, AsksForSite(lexicon_, draft));
  if (site) return ListSite(lexicon_, Rooms(), *site, draft, seed, request.limit());
  ASSIGN_OR_RETURN(Prompt prompt, Read(request.prompt()));
  if (!AsksForBuilding(lexicon_, prompt, request.extent())) {
    return ExpandRoom(OneRoomOf(std::move(prompt)), request);
  }
  ASSIGN_OR_RETURN(v1::Brief brief,
                   WriteBuilding(lexicon_, Rooms(), std::move(prompt), draft, seed));
  return ListBuilding(std::move(brief), request.limit());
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
