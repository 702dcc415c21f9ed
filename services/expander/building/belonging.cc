#include "services/expander/building/belonging.h"

#include <algorithm>
#include <map>
#include <string>
#include <utility>

#include "absl/strings/str_join.h"
#include "common/status.h"
#include "common/words.h"
#include "services/expander/lexicon/thing_identity.h"

namespace diorama::expander {
namespace {

class Homes {
 public:
  Homes(const Lexicon& lexicon, const RoomList& list) : lexicon_(lexicon), list_(list) {}

  absl::Status Survey(const RoomExpander& expander, v1::ExpandRequest request) {
    request.clear_seed();
    usual_.resize(list_.kinds.size());
    for (const ListedRoom& room : list_.rooms) {
      if (usual_[room.kind].has_place()) continue;
      ASSIGN_OR_RETURN(usual_[room.kind], expander.expand(list_.kinds[room.kind].words, request));
    }
    return absl::OkStatus();
  }

  // The rooms of the kind where it is likeliest; for a stranger, of the largest that people share.
  std::vector<int> Of(const std::string& phrase) const {
    const std::vector<std::string> words = SplitWords(phrase);
    ThingIdentity thing;
    for (auto word = words.begin(); word != words.end() && thing.name.empty(); ++word) {
      thing = IdentifyThing(lexicon_, absl::StrJoin(word, words.end(), " "));
    }
    if (thing.lineage.empty()) thing.lineage = lexicon_.facts.DescribeThing({thing.name}).lineage;
    const auto merit = [&](const ListedRoom& room) {
      const bool is_shared = room.space.use().access() == v1::Use::PUBLIC;
      return std::tuple(Likelihood(thing, usual_[room.kind]), is_shared,
                        usual_[room.kind].place().area());
    };
    const int kind = std::ranges::max_element(list_.rooms, {}, merit)->kind;
    std::vector<int> rooms;
    for (int i = 0; i < std::ssize(list_.rooms); ++i) {
      if (list_.rooms[i].kind == kind) rooms.push_back(i);
    }
    return rooms;
  }

 private:
  static double Likelihood(const ThingIdentity& thing, const v1::ExpandReply& room) {
    constexpr double kOfItsKind = 0.5;  // A bunk bed belongs less surely where a bed does.
    double best = 0;
    for (const v1::Thing& item : room.items()) {
      if (item.name() == thing.name || HasName(item.lineage(), thing.name)) {
        best = std::max(best, item.likelihood());
      } else if (HasName(thing.lineage, item.name())) {
        best = std::max(best, kOfItsKind * item.likelihood());
      }
    }
    return best;
  }

  const Lexicon& lexicon_;
  const RoomList& list_;
  std::vector<v1::ExpandReply> usual_;  // For each kind of room.
};

// Things that are counted or placed by each other stay together: each name has the first of its
// group.
std::map<std::string, std::string> Leaders(const Prompt& whole) {
  std::map<std::string, std::string> leaders;
  const auto follow = [&](const std::string& name, const std::string& leader) {
    if (leader.empty()) return;
    const std::string first = leaders.try_emplace(leader, leader).first->second;
    const std::string old = leaders.try_emplace(name, name).first->second;
    for (auto& [member, its_leader] : leaders) {
      if (its_leader == old) its_leader = first;
    }
  };
  for (const Wishes::Wanted& wanted : whole.wishes.with) follow(wanted.name, wanted.per);
  for (const Wishes::Relation& relation : whole.wishes.relations) {
    const bool by_shell =
        HasName(facts::kShellParts, relation.object) || relation.object == "corner";
    follow(relation.subject, by_shell ? relation.subject : relation.object);
  }
  if (whole.description == nullptr) return leaders;
  const Description& said = *whole.description;
  const auto name_of = [&](int one) {
    return said.groups[said.individuals[one].group].kind.category;
  };
  for (const Passage& passage : whole.passages) {
    for (const int index : passage.links) {
      const Placing& link = said.links[index];
      follow(name_of(link.subject), name_of(link.object < 0 ? link.subject : link.object));
    }
    for (const int member : passage.members) {
      const auto& [group, attributes] = said.individuals[member];
      const int per = said.groups[group].per;
      if (per >= 0) follow(name_of(member), said.groups[per].kind.category);
      // Those that are told apart are not shared out.
      if (!(attributes == Attributes())) follow(name_of(member), name_of(member));
    }
  }
  return leaders;
}

// "A spaceship with a bridge" asks for no thing.
bool NamesARoom(const Lexicon& lexicon, const RoomList& list, const std::string& name) {
  return lexicon.Find(lexicon.facts.things(), name) == nullptr &&
         std::ranges::any_of(list.rooms, [&](const ListedRoom& room) {
           return list.kinds[room.kind].name.ends_with(" " + name);
         });
}

}  // namespace

absl::Status HandOut(const Lexicon& lexicon, const RoomExpander& expander,
                     const v1::ExpandRequest& request, const Prompt& said,
                     const v1::SpaceBrief& whole, RoomList& list, std::vector<Prompt>& words) {
  const Wishes& wishes = said.wishes;
  if (wishes.with.empty() && wishes.relations.empty() && whole.objects().empty()) {
    return absl::OkStatus();
  }
  Homes homes(lexicon, list);
  RETURN_IF_ERROR(homes.Survey(expander, request));
  const std::map<std::string, std::string> leaders = Leaders(said);
  const auto rooms_for = [&](const std::string& name) {
    const auto leader = leaders.find(name);
    return leader == leaders.end() ? homes.Of(name) : std::vector{homes.Of(leader->second).front()};
  };
  for (const Wishes::Wanted& wanted : wishes.with) {
    if (NamesARoom(lexicon, list, wanted.name)) continue;
    const std::vector<int> rooms = rooms_for(wanted.name);
    const int shares = std::clamp(wanted.count, 1, static_cast<int>(rooms.size()));
    for (int i = 0; i < std::ssize(words); ++i) {
      const int share = static_cast<int>(std::ranges::find(rooms, i) - rooms.begin());
      if (share < shares) {
        words[i].wishes.with.push_back(wanted);
        words[i].wishes.with.back().count = (wanted.count + shares - 1 - share) / shares;
        if (shares > 1) words[i].wishes.with.back().description = nullptr;
      } else if (wanted.count > 1 && wanted.per.empty()) {
        // A stated number is that of the whole building.
        words[i].wishes.without.push_back(wanted.name);
      }
    }
  }
  for (const Wishes::Relation& relation : wishes.relations) {
    words[rooms_for(relation.subject).front()].wishes.relations.push_back(relation);
  }
  for (const Passage& passage : said.passages) {
    if (!IsAboutThings(passage)) continue;
    const Description& all = *said.description;
    const int one =
        passage.links.empty() ? passage.members[0] : all.links[passage.links[0]].subject;
    Prompt& room = words[rooms_for(all.groups[all.individuals[one].group].kind.category).front()];
    room.description = said.description;
    room.passages.push_back(passage);
  }
  std::map<std::string, std::pair<std::vector<int>, size_t>> turns;
  for (const v1::Object& object : whole.objects()) {
    if (object.has_pinned()) continue;
    auto& [rooms, turn] = turns[object.category()];
    if (rooms.empty()) rooms = homes.Of(object.category());
    *list.rooms[rooms[turn++ % rooms.size()]].space.add_objects() = object;
  }
  return absl::OkStatus();
}

}  // namespace diorama::expander
