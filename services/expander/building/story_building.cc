#include "services/expander/building/story_building.h"

#include <algorithm>
#include <utility>

#include "absl/strings/str_join.h"
#include "common/facts/building_entries.h"
#include "common/facts/landscape_lines.h"
#include "common/parallel.h"
#include "common/space/room_message.h"
#include "common/status.h"
#include "common/words.h"
#include "services/expander/building/building_brief.h"
#include "services/expander/building/building_finder.h"
#include "services/expander/building/story_setting.h"
#include "services/expander/building/story_storeys.h"
#include "services/expander/inventory/direction.h"
#include "services/expander/lexicon/place_finder.h"
#include "services/expander/outdoors/story_site.h"

namespace diorama::expander {
namespace {

constexpr int kMaxGuesses = 64;

// Only a person's own words get notes: nobody chose those of a guess, or a prop's name.
absl::Status TryGuess(const Lexicon& lexicon, const RoomExpander& expander, const v1::Brief& brief,
                      const v1::SpaceBrief::Guess& guess, StoryRoom& room) {
  ASSIGN_OR_RETURN(Prompt words, expander.read(guess.prompt()));
  words = OneRoomOf(std::move(words));
  ASSIGN_OR_RETURN(const PlaceMatch match, FindPlace(lexicon, words.place_words));
  std::vector<std::string> name = words.place_words;
  for (const std::string& word : match.other_words) std::erase(name, word);
  room.word = absl::StrJoin(name, " ");
  room.place = match.like;
  if (!guess.stated()) return absl::OkStatus();
  v1::ExpandRequest request = RequestFor(brief, *room.space);
  *request.mutable_wishes() = room.space->wishes();
  ASSIGN_OR_RETURN(v1::ExpandReply reply, expander.expand(std::move(words), request));
  room.space->mutable_notes()->Swap(reply.mutable_notes());
  return absl::OkStatus();
}

absl::Status TakeGuess(const Lexicon& lexicon, const RoomExpander& expander, const v1::Brief& brief,
                       StoryRoom& room) {
  v1::SpaceBrief& space = *room.space;
  RETURN_IF_ERROR(CheckRange("the number of guesses", space.guesses_size(), 1, kMaxGuesses));
  absl::Status status;
  for (v1::SpaceBrief::Guess guess : space.guesses()) {
    // Only a story has open ground among its rooms.
    const bool may_be_open = brief.has_cast() && guess.terrain().empty();
    if (may_be_open && MeansASite(lexicon, guess.prompt())) guess.set_terrain(guess.prompt());
    status = guess.terrain().empty()
                 ? TryGuess(lexicon, expander, brief, guess, room)
                 : CheckTerrain(lexicon, brief.cast().staging(), guess.terrain());
    if (may_be_open && absl::IsNotFound(status)) {
      const bool is_outdoors = status.GetPayload(kOutdoors) && !guess.stated();
      guess.set_terrain(SiteNamedBy(lexicon, guess.prompt())
                            .value_or(is_outdoors ? std::string(facts::kAnySite) : ""));
      if (!guess.terrain().empty())
        status = CheckTerrain(lexicon, brief.cast().staging(), guess.terrain());
    }
    if (!status.ok() && guess.stated()) {
      return guess.note().empty() ? status : Invalid(guess.note(), ": ", status.message());
    }
    if (!status.ok()) continue;
    space.clear_guesses();
    *space.add_guesses() = std::move(guess);
    return absl::OkStatus();
  }
  return status;
}

// The staging's, or else those that the story's own suggest. With no place, the building is the one
// that its first room is found in.
absl::StatusOr<Prompt> WordsForBuilding(const Lexicon& lexicon, const RoomExpander& expander,
                                        const v1::Brief& brief,
                                        const std::vector<StoryRoom>& rooms) {
  const v1::Cast& cast = brief.cast();
  if (const std::string& stated = cast.staging().building(); !stated.empty()) {
    absl::StatusOr<Prompt> words = expander.read(stated);
    const absl::Status status =
        words.ok() ? FindBuilding(lexicon, words->place_words).status() : words.status();
    if (!status.ok()) return Invalid("staging: building: ", status.message());
    words->rooms.clear();
    return words;
  }
  Prompt words;
  std::string period = brief.direction().period();
  if (period.empty()) period = PeriodOfStory(lexicon, cast, rooms);
  if (!period.empty()) words.direction["period"] = period;
  words.place_words = SplitWords(BuildingOfStory(lexicon, cast, rooms, period));
  return words;
}

// A walker's grid has one floor to a storey.
void LeaveOutGallery(v1::Place& place) {
  if (!place.has_architecture()) return;
  auto& parts = *place.mutable_architecture()->mutable_parts();
  parts.erase(std::remove(parts.begin(), parts.end(), v1::Architecture::GALLERY), parts.end());
}

// Every building has a corridor and a lobby of its own kind.
std::string AsBuildingHasIt(const facts::Place& building, const std::string& words) {
  if (words == "corridor" && !building.corridor.empty()) return building.corridor[facts::kCorridor];
  const bool has_lobby = !building.entrance.empty() && building.entrance[0] != facts::kItself;
  return words == "lobby" && has_lobby ? building.entrance[0] : words;
}

// Returns whether such a building has an upstairs.
absl::StatusOr<bool> Build(const Lexicon& lexicon, const RoomExpander& expander,
                           const std::vector<StoryRoom>& rooms, v1::Brief& brief) {
  ASSIGN_OR_RETURN(Prompt words, WordsForBuilding(lexicon, expander, brief, rooms));
  const int stated_storeys = std::exchange(words.storeys, 0);
  const absl::StatusOr<BuildingMatch> match = FindBuilding(lexicon, words.place_words);
  const facts::Place usual =
      match.ok() ? lexicon.facts.DescribePlace({match->entry}) : facts::Place();
  v1::Brief plan;
  *plan.mutable_sources() = brief.sources();
  *plan.mutable_direction() = brief.direction();
  plan.add_spaces();
  for (const StoryRoom& room : rooms) {
    v1::SpaceBrief::Guess& guess = *(*plan.add_spaces() = *room.space).mutable_guesses(0);
    guess.set_prompt(AsBuildingHasIt(usual, guess.prompt()));
  }
  ASSIGN_OR_RETURN(v1::Brief built,
                   WriteBuilding(lexicon, expander, std::move(words), plan, brief.seed()));
  for (int i = 0; i < std::ssize(rooms); ++i) {
    v1::SpaceBrief& space = *built.mutable_spaces(i);
    space.mutable_guesses()->Swap(rooms[i].space->mutable_guesses());
    space.mutable_notes()->Swap(rooms[i].space->mutable_notes());
    LeaveOutGallery(*space.mutable_place());
    rooms[i].space->Swap(&space);
  }
  brief.mutable_building()->Swap(built.mutable_building());
  if (!brief.cast().staging().building().empty()) brief.mutable_notes()->MergeFrom(built.notes());
  if (stated_storeys > 0) return stated_storeys > 1;
  return usual.storeys && usual.storeys->low > 1;
}

absl::Status WriteLocations(const Lexicon& lexicon, const RoomExpander& expander,
                            v1::Brief& brief) {
  std::vector<v1::SpaceBrief*> open;
  for (v1::SpaceBrief& space : *brief.mutable_spaces()) {
    if (!space.guesses(0).terrain().empty()) open.push_back(&space);
  }
  const int count = static_cast<int>(open.size());
  return TryInParallel(count, expander.threads, [&](int i) {
    return WriteLocation(lexicon, expander, brief, count, *open[i]);
  });
}

}  // namespace

absl::StatusOr<v1::Brief> WriteStory(const Lexicon& lexicon, const RoomExpander& expander,
                                     v1::Brief brief) {
  RETURN_IF_ERROR(CheckCount("spaces", brief.spaces_size(), kMaxSpaces));
  std::vector<std::string> styles;
  ASSIGN_OR_RETURN(*brief.mutable_direction(),
                   JoinDirection(lexicon.facts, {}, brief.direction(), brief.seed(), styles));
  std::vector<StoryRoom> rooms;
  for (v1::SpaceBrief& space : *brief.mutable_spaces()) rooms.push_back({&space});
  RETURN_IF_ERROR(TryInParallel(brief.spaces_size(), expander.threads, [&](int i) {
    return TakeGuess(lexicon, expander, brief, rooms[i]);
  }));
  std::erase_if(rooms,
                [](const StoryRoom& room) { return !room.space->guesses(0).terrain().empty(); });
  bool has_upstairs = false;
  if (rooms.empty()) {
    v1::Direction& settled = *brief.mutable_building()->mutable_place()->mutable_direction();
    settled = brief.direction();
    if (settled.period().empty()) settled.set_period(PeriodOfStory(lexicon, brief.cast(), rooms));
  } else {
    ASSIGN_OR_RETURN(has_upstairs, Build(lexicon, expander, rooms, brief));
  }
  RETURN_IF_ERROR(WriteLocations(lexicon, expander, brief));
  const auto has_storey = [](const v1::SpaceBrief& space) { return space.has_storey(); };
  RETURN_IF_ERROR(
      StackStory(has_upstairs && std::ranges::none_of(brief.spaces(), has_storey), brief));
  return brief;
}

}  // namespace diorama::expander
