#include "services/expander/wishes/wish_granting.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <optional>
#include <utility>

#include "absl/algorithm/container.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "common/request_source.h"
#include "common/words.h"
#include "services/expander/lexicon/thing_identity.h"
#include "services/expander/prompt/description.h"
#include "services/expander/prompt/english.h"

namespace diorama::expander {
namespace {

constexpr size_t kMaxNameWords = 4;
// For "with plants", where the place has no usual number of them.
constexpr double kSome = 3;
// And for "with bunk beds": things that take this many square metres of floor.
constexpr double kSomeBulky = 2;
constexpr double kBulkyArea = 1;
// "A table by the window" is one more where the place has over this many, and else the only one.
constexpr int kFewEnoughToReplace = 2;

// A place with more of a thing than this is made of them: a classroom's desks.
constexpr int kFewEnoughToTellApart = 4;
// A text with no more groups than this adds to a room, and a longer one describes all of it.
constexpr size_t kMostAdditions = 3;
// The room's own kind of a thing differs from it in height by at most this share.
constexpr double kLikeHeight = 0.25;
// And is at least this likely to be there.
constexpr double kLikelyKind = 0.5;

// Roles whose words do not stand in for each other.
constexpr std::array kRolesOfNoKind = {"played", "general", "special", "usual", "whole"};

// A phrase that names a thing.
struct Meaning {
  std::string kind;  // The word that was used, in the facts' spelling and the singular.
  std::string word;  // As it was said, in the singular: "lamp" covers more than its kind does.
  ThingIdentity identity;
  bool plural = false;
  bool shell = false;
};

class Granter {
 public:
  Granter(const Lexicon& lexicon, Order& order) : lexicon_(lexicon), order_(order) {
    Order listing = order;
    listing.seed.reset();
    listing.limit = 0;
    usual_ = TakeInventory(lexicon.facts, listing).items;
  }

  void Grant(const Wishes& wishes) {
    for (const std::string& phrase : wishes.without) Refuse(phrase);
    for (const Wishes::Wanted& wanted : wishes.with) {
      if (wanted.description) {
        WantDescribed(wanted);
        continue;
      }
      const auto places_it = [&](const Wishes::Relation& r) { return r.subject == wanted.name; };
      const bool apart = wanted.per.empty() && absl::c_any_of(wishes.relations, places_it);
      const std::string name = Want(wanted.name, wanted.count, apart);
      granted_.meant.push_back(name);
      if (wanted.per.empty()) continue;
      const std::string per = Want(wanted.per, 0);
      if (Offer* offer = FindOffer(name); offer != nullptr && per != name) offer->wanted_per = per;
    }
    only_ = only_ || wishes.only || wishes.clutter == kEmptyClutter;
    for (const Wishes::Relation& relation : wishes.relations) Relate(relation);
    if (granted_.description != nullptr && !std::exchange(linked_, true)) LinkGroups();
  }

  Granted Finish() && {
    Wishes& wishes = granted_.wishes;
    std::erase_if(wishes.relations, [&](const Wishes::Relation& relation) {
      return !FindOffer(relation.subject) ||
             !(FindOffer(relation.object) || HasName(facts::kShellParts, relation.object));
    });
    // What the fields barred or counted anew is no longer as the words had it.
    std::erase_if(granted_.groups,
                  [&](const auto& group) { return !FindOffer(group.second.name); });
    for (auto& [index, group] : granted_.groups) {
      if (*FindOffer(group.name)->wanted < described_[group.name]) group.told_apart = false;
    }
    for (const Offer& offer : offers_) {
      wishes.with.push_back({offer.content.thing, *offer.wanted, offer.wanted_per});
    }
    wishes.only = only_;
    if (only_) {
      order_.offers.clear();
      order_.brings = false;
    }
    order_.offers.insert(order_.offers.begin(), offers_.begin(), offers_.end());
    order_.without = wishes.without;
    return std::move(granted_);
  }

 private:
  std::optional<Meaning> ReadName(const std::string& name) const {
    std::vector<std::string> forms = lexicon_.wordnet.Singulars(name);
    const bool plural = !forms.empty();
    forms.insert(forms.begin(), name);
    for (const std::string& form : forms) {
      if (HasName(facts::kShellParts, form) || form == "corner")
        return Meaning{.kind = form, .shell = true};
    }
    Meaning meaning = {.identity = IdentifyThing(lexicon_, name, {order_.place.name}),
                       .plural = plural};
    if (meaning.identity.name.empty()) return std::nullopt;
    const auto* known = lexicon_.Find(lexicon_.facts.things(), name);
    const std::vector<std::string> lemmas = lexicon_.Lemmas(name);
    meaning.kind = known ? known->name() : lemmas.front();
    meaning.word = lemmas.empty() ? meaning.kind : lemmas.front();
    return meaning;
  }

  // The longest run of words that names a thing, nearest the end. The rest are ignored.
  std::optional<Meaning> Read(const std::string& phrase) {
    const std::vector<std::string> words = SplitWords(phrase);
    const auto ignore = [&](auto first, auto last) {
      std::for_each(first, last, [&](const std::string& w) { AddName(granted_.ignored_words, w); });
    };
    // "A vase of flowers" is a vase.
    const auto of = ReadName(phrase) ? words.end() : absl::c_find(words, "of");
    for (auto end = of; end != words.begin(); --end) {
      for (auto start = end - std::min<ptrdiff_t>(end - words.begin(), kMaxNameWords); start != end;
           ++start) {
        const std::string name = absl::StrJoin(start, end, " ");
        if (std::optional<Meaning> meaning = ReadName(name)) {
          ignore(words.begin(), start);
          ignore(end, words.end());
          return meaning;
        }
      }
      if (!lexicon_.Lemmas(*(end - 1)).empty()) break;
    }
    ignore(words.begin(), words.end());
    if (lexicon_.Lemmas(phrase).empty()) {
      const std::string hint = DidYouMean(Suggest(phrase, lexicon_.facts.things().AllNames()));
      if (!hint.empty())
        AddName(granted_.notes, absl::StrCat("no thing is called ", Quoted(phrase), hint));
    }
    return std::nullopt;
  }

  Offer* FindOffer(const std::string& name) {
    const auto found =
        absl::c_find_if(offers_, [&](const Offer& o) { return o.content.thing == name; });
    return found == offers_.end() ? nullptr : &*found;
  }

  facts::Thing Described(const Offer& offer) const {
    return DescribeOffer(lexicon_.facts, offer, order_.place);
  }

  // "Desk" is the desk that was wished for, or the kind of desk that the room has: the most
  // numerous if several are wanted, and else the likeliest.
  ThingIdentity Choose(const Meaning& meaning, int count, bool apart) {
    if (count == 0) {
      if (FindOffer(meaning.identity.name) != nullptr) return meaning.identity;
      for (const Offer& offer : offers_) {
        if (AnswersTo(Described(offer), meaning.kind)) return {offer.content.thing, offer.lineage};
      }
    }
    const Item* best = nullptr;
    const auto merit = [&](const Item& item) {
      const bool exact = item.thing.name == meaning.kind;
      return std::pair(count > 1 ? item.count * (exact ? 2 : 1) : 0,
                       exact + IsA(item.thing, meaning.kind));
    };
    for (const Item& item : usual_) {
      // A gym's bikes are exercise bikes, though a bike is a bicycle.
      const bool answers =
          AnswersTo(item.thing, meaning.kind) || item.thing.name.ends_with(" " + meaning.word);
      if (answers && (!best || merit(item) > merit(*best))) best = &item;
    }
    if (best == nullptr || (apart && count == 1 && best->count > kFewEnoughToReplace)) {
      return meaning.identity;
    }
    const bool has_facts = lexicon_.facts.things().Find(best->thing.name) != nullptr;
    return {best->thing.name, has_facts ? std::vector<std::string>{} : best->thing.lineage};
  }

  // Returns the name of the thing or part of the shell, or nothing. `apart` is for one that has
  // its own place in the room.
  std::string Want(const std::string& phrase, int count, bool apart = false) {
    const std::optional<Meaning> meaning = Read(phrase);
    if (!meaning) return "";
    // "No chairs but a chair by the door" keeps the other chairs out.
    if (meaning->shell || count == 0) {
      for (const std::string& word : {meaning->kind, meaning->word}) {
        std::erase(granted_.wishes.without, word);
      }
    }
    if (meaning->shell) {
      if (meaning->kind == "window") {
        order_.has_windows = true;
        if (count > 0) granted_.windows = count;
      } else if (count > 1) {
        AddName(granted_.notes,
                absl::StrCat("to set the number of ", meaning->kind, "s, give your own room"));
      }
      return meaning->kind;
    }
    const ThingIdentity thing = Choose(*meaning, count, apart);
    Offer* offer = FindOffer(thing.name);
    if (offer == nullptr) {
      offer = &AddOffer(thing, 1);
      if (meaning->plural && !thing.name.ends_with('s')) {
        const facts::Size size = Described(*offer).size.value_or(facts::Size{});
        const double some = size.width * size.depth < kBulkyArea ? kSome : kSomeBulky;
        offer->content.amount = {some, some};
      }
    }
    StandIn(*offer);
    if (phrase != thing.name) AddName(offer->synonyms, phrase);
    if (count > 0) offer->wanted = count;
    if (count > 1)
      order_.outnumbered.insert(order_.outnumbered.end(), {meaning->kind, meaning->word});
    return thing.name;
  }

  // The room's own kind of what a text calls by a plain word: a classroom's desks are school desks.
  const Item* UsualKind(const Kind& kind, int count) const {
    const Item* best = nullptr;
    const auto merit = [&](const Item& item) {
      const bool exact = item.thing.name == kind.category;
      return std::pair(count != 1 ? item.count * (exact ? 2 : 1) : 0, exact);
    };
    for (const Item& item : usual_) {
      const std::string& name = item.thing.name;
      if (name != kind.category && !name.ends_with(" " + kind.category)) continue;
      const double height = item.thing.size.value_or(facts::Size{}).height;
      const bool alike = std::abs(height - kind.size.height) <= kLikeHeight * kind.size.height &&
                         item.raised == (kind.mount == Kind::kThings) &&
                         name.starts_with("wall ") == kind.base().starts_with("wall ");
      const bool named = absl::c_any_of(granted_.description->groups, [&](const Group& other) {
        return other.kind.category != kind.category && other.kind.base() == name;
      });
      // Nor is a table a pool table, nor are six chairs the one desk chair.
      const bool special =
          name != kind.category && (lexicon_.english->Find(name).Value(List::kRole) == "special" ||
                                    (kind.seat && item.count == 1 && count > 1));
      if (alike && !named && !special &&
          (name == kind.category || item.likelihood >= kLikelyKind) &&
          (!best || merit(item) > merit(*best)))
        best = &item;
    }
    return best;
  }

  void WantDescribed(const Wishes::Wanted& wanted) {
    const Description& said = *(granted_.description = wanted.description.get());
    const Group& group = said.groups[wanted.group];
    const Kind& kind = group.kind;
    const bool placed = absl::c_any_of(said.links, [&](const Placing& link) {
      return said.individuals[link.subject].group == wanted.group ||
             (link.object >= 0 && said.individuals[link.object].group == wanted.group);
    });
    const Item* usual = UsualKind(kind, wanted.count);
    const bool many = usual != nullptr && !usual->raised && usual->count > kFewEnoughToTellApart;
    // "A restaurant with a table by the window" has its other tables too.
    const bool apart = many && placed && wanted.count == 1 && said.groups.size() == 1;
    const bool hosts =
        absl::c_any_of(said.groups, [&](const Group& other) { return other.per == wanted.group; });
    const auto host = granted_.groups.find(group.per);
    const bool per = host != granted_.groups.end() && host->second.count == 0;
    const bool open = per || (group.vague && (!placed || many || (hosts && usual != nullptr)));
    const int count = open ? 0 : wanted.count != 0 ? wanted.count : group.count;

    ThingIdentity thing = {kind.category, kind.lineage};
    // A bedroom's vanity has no taps.
    const auto* otherwise =
        lexicon_.facts.things().Find(lexicon_.english->Find(kind.head).Value(List::kOtherwise));
    if (otherwise != nullptr && absl::c_none_of(usual_, [&](const Item& item) {
          return AnswersTo(item.thing, SplitWords(kind.base()).back());
        })) {
      thing.lineage = {otherwise->name()};
    }
    if (usual != nullptr && !apart) thing.name = usual->thing.name;
    if (usual != nullptr && !apart) thing.lineage = usual->thing.lineage;
    const auto* known = lexicon_.facts.things().Find(thing.name);
    if (known != nullptr && known->name() == thing.name &&
        (usual != nullptr || thing.lineage.back() == thing.name)) {
      thing.lineage.clear();
    }
    Offer* offer = FindOffer(thing.name);
    if (offer == nullptr) offer = &AddOffer(thing, open ? group.count : 1);
    *offer->wanted += per ? group.count_each : count;
    if (per) offer->wanted_per = host->second.name;
    described_[thing.name] += count;
    const bool whole = count == group.count && std::ssize(group.members) == count;
    granted_.groups[wanted.group] = {thing.name, count, whole};
    granted_.meant.push_back(thing.name);
    StandIn(*offer);
    if (!apart) Displace(kind, thing.name, open && !per);
  }

  // Keeps out what is typical and would add to the count of `kind`, or do its job.
  void Displace(const Kind& kind, const std::string& name, bool open) {
    const facts::Catalog::Item* base = lexicon_.facts.things().Find(kind.base());
    std::vector<std::string> words = {kind.category};
    // A doll is a toy, but it stands in for no other toys.
    const bool same = base != nullptr && !base->abstract() && !kind.guessed &&
                      lexicon_.english->Find(kind.base()).Value(List::kRole) != "general";
    if (same && name != kind.base()) order_.replaced.push_back(kind.base());
    if (open) return;
    if (same) words.push_back(kind.base());
    if (kind.base().ends_with("plant")) words.emplace_back("plant");
    // A teacher's desk leaves a classroom its desks, and a side table a dining room its table.
    const bool adds = granted_.description->groups.size() <= kMostAdditions;
    const auto spares = [&](const std::string& head) {
      return kind.category != head && absl::c_any_of(usual_, [&](const Item& item) {
               const bool chief = adds && !order_.place.has.empty() &&
                                  order_.place.has[0].thing == item.thing.name;
               const bool many = !item.raised && item.count > 2 * kFewEnoughToTellApart;
               return (chief || many) && AnswersTo(item.thing, head) && item.thing.name != name &&
                      !lexicon_.facts.IsKindOf(kind.base(), item.thing.name);
             });
    };
    if (!spares(kind.head)) {
      words.push_back(kind.head);
      for (const std::string& other : lexicon_.english->SameRole(kind.head)) {
        if (!HasName(kRolesOfNoKind, lexicon_.english->Find(other).Value(List::kRole)) &&
            !spares(other))
          words.push_back(other);
      }
    }
    for (const std::string& word : words) {
      AddName(order_.outnumbered, word);
      AddName(order_.outnumbered, word + "s");
      AddName(order_.replaced, word);
    }
  }

  // Tells each offer that the text has placed it, and relates as kinds what is not told apart.
  void LinkGroups() {
    const Description& said = *granted_.description;
    const auto group_of = [&](int individual) {
      return individual < 0 ? granted_.groups.end()
                            : granted_.groups.find(said.individuals[individual].group);
    };
    for (const Placing& link : said.links) {
      const auto subject = group_of(link.subject);
      const auto object = group_of(link.object);
      const auto none = granted_.groups.end();
      if (subject == none || (link.object >= 0 && object == none)) continue;
      Offer* offer = FindOffer(subject->second.name);
      if (offer == nullptr) continue;
      const std::string& to = object == none ? link.shell : object->second.name;
      Wishes::Relation relation = {subject->second.name, link.label, to, {}, link.wall};
      if (link.label == Label::kOnTop || link.label == Label::kInside) offer->brings_host = false;
      if (to == "window") order_.has_windows = true;
      if (object != none && said.groups[subject->first].kind.seat) AddName(granted_.seated, to);
      if (subject->second.told_apart && (object == none || object->second.told_apart)) {
        const bool stands = to == "floor" && link.label == Label::kOnTop;
        AddName(offer->placed_by, stands ? to : relation.subject);
        continue;
      }
      const bool told = absl::c_any_of(granted_.wishes.relations, [&](const Wishes::Relation& old) {
        return old.subject == relation.subject && old.label == relation.label &&
               old.object == relation.object;
      });
      if (told || relation.subject == relation.object) continue;
      AddName(offer->placed_by, relation.object);
      granted_.wishes.relations.push_back(std::move(relation));
    }
  }

  Offer& AddOffer(const ThingIdentity& thing, double usual_count) {
    return offers_.emplace_back(Offer{.content = {.thing = thing.name,
                                                  .amount = {usual_count, usual_count},
                                                  .origin = {.source = kRequestSource}},
                                      .reason = "you asked for it",
                                      .lineage = thing.lineage,
                                      .brings_host = true,
                                      .wanted = 0});
  }

  // A bunk bed takes the place of the room's one bed.
  void StandIn(const Offer& offer) {
    const facts::Thing thing = Described(offer);
    const auto is_usual = [&](const Item& item) { return item.thing.name == thing.name; };
    if (absl::c_any_of(usual_, is_usual)) return;
    for (const Item& item : usual_) {
      if (item.count == 1 && IsA(thing, item.thing.name))
        order_.replaced.push_back(item.thing.name);
    }
  }

  void Refuse(const std::string& phrase) {
    const std::optional<Meaning> meaning = Read(phrase);
    if (!meaning) return;
    if (meaning->shell && meaning->kind != "window") {
      return AddName(granted_.notes,
                     absl::StrCat("a room always has ", WithArticle(meaning->kind)));
    }
    if (meaning->shell) order_.has_windows = false;
    for (const std::string& word : {meaning->kind, meaning->word}) {
      if (word.empty()) continue;
      AddName(granted_.wishes.without, word);
      std::erase_if(offers_, [&](const Offer& offer) { return AnswersTo(Described(offer), word); });
    }
  }

  void Relate(Wishes::Relation relation) {
    relation.subject = Want(relation.subject, 0);
    relation.object = Want(relation.object, 0);
    Offer* subject = FindOffer(relation.subject);
    if (relation.subject.empty() || relation.object.empty()) return;
    if (subject == nullptr || relation.subject == relation.object) {
      return AddName(granted_.notes, absl::StrCat("the ", relation.subject,
                                                  " cannot be placed by the ", relation.object));
    }
    if (relation.object == "corner") {
      subject->traits.emplace_back("corner");
      relation = {relation.subject, Label::kNextTo, "wall"};
    }
    subject->placed_by.push_back(relation.object);
    if (relation.label == Label::kOnTop) subject->brings_host = false;
    granted_.wishes.relations.push_back(std::move(relation));
  }

  const Lexicon& lexicon_;
  Order& order_;
  std::vector<Item> usual_;
  std::vector<Offer> offers_;
  bool only_ = false;
  bool linked_ = false;
  std::map<std::string, int> described_;  // How many of each thing the text asks for.
  Granted granted_;
};

}  // namespace

Granted GrantWishes(const Lexicon& lexicon, const std::vector<Wishes>& requests, Order& order) {
  if (absl::c_all_of(requests, [](const Wishes& wishes) {
        return wishes.with.empty() && wishes.without.empty() && wishes.relations.empty() &&
               !wishes.only && wishes.clutter != kEmptyClutter;
      })) {
    return {};
  }
  Granter granter(lexicon, order);
  for (const Wishes& wishes : requests) granter.Grant(wishes);
  return std::move(granter).Finish();
}

void RemoveUsualSeats(const Granted& granted, Inventory& inventory) {
  for (Item& item : inventory.items) {
    const bool seat =
        IsA(item.thing, "seat") || AnswersTo(item.thing, "stool") || IsA(item.thing, "bench");
    if (!seat || item.source == kRequestSource) continue;
    std::erase_if(item.amounts, [&](const Amount& amount) {
      if (!HasName(granted.seated, amount.per)) return false;
      const auto host = std::ranges::find(inventory.items, amount.per,
                                          [](const Item& it) { return it.thing.name; });
      if (host != inventory.items.end()) item.count -= amount.count * host->count;
      return true;
    });
    if (item.amounts.empty())
      inventory.rejected.push_back({item.thing.name, item.source, "you chose other seats"});
  }
  // What was counted per those goes with them.
  std::vector<std::string> gone;
  for (const Item& item : inventory.items) {
    if (item.amounts.empty()) gone.push_back(item.thing.name);
  }
  for (Item& item : inventory.items) {
    std::erase_if(item.amounts, [&](const Amount& amount) { return HasName(gone, amount.per); });
  }
  std::erase_if(inventory.items, [](const Item& item) { return item.amounts.empty(); });
}

}  // namespace diorama::expander
