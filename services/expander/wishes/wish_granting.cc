#include "services/expander/wishes/wish_granting.h"

#include <algorithm>
#include <optional>
#include <utility>

#include "absl/algorithm/container.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "common/request_source.h"
#include "common/words.h"
#include "services/expander/lexicon/thing_identity.h"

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
  }

  Granted Finish() && {
    Wishes& wishes = granted_.wishes;
    std::erase_if(wishes.relations, [&](const Wishes::Relation& relation) {
      return !FindOffer(relation.subject) ||
             !(FindOffer(relation.object) || HasName(facts::kShellParts, relation.object));
    });
    for (const Offer& offer : offers_) {
      wishes.with.push_back({offer.content.thing, *offer.wanted, offer.wanted_per});
    }
    wishes.only = only_ && !offers_.empty();
    if (wishes.only) {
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
      offer = &offers_.emplace_back(Offer{
          .content = {.thing = thing.name, .amount = {1, 1}, .origin = {.source = kRequestSource}},
          .reason = "you asked for it",
          .lineage = thing.lineage,
          .brings_host = true,
          .wanted = 0});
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
  Granted granted_;
};

}  // namespace

Granted GrantWishes(const Lexicon& lexicon, const std::vector<Wishes>& requests, Order& order) {
  if (absl::c_all_of(requests, [](const Wishes& wishes) {
        return wishes.with.empty() && wishes.without.empty() && wishes.relations.empty();
      })) {
    return {};
  }
  Granter granter(lexicon, order);
  for (const Wishes& wishes : requests) granter.Grant(wishes);
  return std::move(granter).Finish();
}

}  // namespace diorama::expander
