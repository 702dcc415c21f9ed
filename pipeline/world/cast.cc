#include "pipeline/world/cast.h"

#include <algorithm>
#include <map>

#include "absl/strings/str_cat.h"
#include "common/status_macros.h"
#include "common/words.h"
#include "pipeline/world/footprint.h"
#include "pipeline/world/staging.h"

namespace diorama::pipeline {
namespace {

constexpr size_t kBatch = 50;           // Things in one request to the expander and to assets.
constexpr size_t kMostGuesses = 4;      // Types of one thing.
constexpr double kSmallestProp = 0.22;  // Metres on its longest side: a player must see it.

struct Role {
  v1::StoryThing* thing;
  std::vector<std::string> guesses;  // At what to show, the best first.
  bool is_character;
  bool by_rule = false;  // A rule gave the first guess.
};

struct Find {
  v1::ModelChoice choice;
  bool has_front = false;
  int uses = 0;
};

Role RoleOf(v1::StoryThing& thing, bool is_character, const v1::Staging& staging) {
  Role role{&thing, {}, is_character};
  const auto& rules = is_character ? staging.characters() : staging.props();
  const auto rule = std::ranges::find_if(rules, [&](const v1::ThingRule& each) {
    return Fits(each.types(), each.names(), thing.types(), thing.name());
  });
  const auto guess = [&](const std::string& word) {
    if (!PlainWords(word).empty()) AddName(role.guesses, PlainWords(word));
  };
  if (rule != rules.end()) {
    thing.set_prefab(rule->prefab());
    thing.set_colour(rule->colour());
    thing.set_behaviour(rule->behaviour());
    if (rule->has_sight()) *thing.mutable_sight() = rule->sight();
    guess(rule->model());
    role.by_rule = !role.guesses.empty();
  }
  // A character is a figure, unless its rule says otherwise.
  const auto general = std::ranges::find_if(rules, [](const v1::ThingRule& each) {
    return each.types().empty() && each.names().empty() && !each.model().empty();
  });
  if (general != rules.end()) guess(general->model());
  for (const std::string& type : thing.types()) {
    if (role.guesses.size() < kMostGuesses) guess(type);
  }
  guess(thing.name());
  if (role.guesses.empty()) guess("thing");
  return role;
}

// The expander knows their sizes and lineages, along which assets falls back.
absl::Status LookUp(const Workshop& workshop, const std::vector<const Role*>& roles, size_t guess,
                    std::map<std::string, Find>& finds) {
  v1::ExpandRequest expand;
  expand.set_prompt("room");
  for (const Role* role : roles)
    expand.mutable_wishes()->add_with()->set_name(role->guesses[guess]);
  ASSIGN_OR_RETURN(const v1::ExpandReply known, workshop.stages.Expand(expand).get());

  v1::ChooseModelsRequest choose;
  choose.set_seed(workshop.request.seed());
  *choose.mutable_filter() = workshop.request.models();
  for (const Role* role : roles) {
    const std::string& word = role->guesses[guess];
    const auto item = std::ranges::find_if(known.items(), [&](const v1::Thing& thing) {
      return thing.name() == word || HasName(thing.synonyms(), word);
    });
    v1::Thing& thing = *choose.add_things();
    thing.set_name(word);
    if (item != known.items().end() && !role->is_character) thing = *item;
    // An author's words name a model, and not the commoner thing that the expander takes them for.
    if (guess == 0 && role->by_rule) {
      thing.set_name(word);
      thing.clear_size();
    }
    thing.mutable_traits()->set_varied(role->is_character);
  }
  ASSIGN_OR_RETURN(v1::ChooseModelsReply chosen, workshop.stages.ChooseModels(choose).get());
  for (int i = 0; i < choose.things_size(); ++i) {
    if (i >= chosen.choices_size() || chosen.choices(i).models().empty()) {
      return absl::InternalError("assets did not choose a model for each thing");
    }
    finds[roles[i]->guesses[guess]] = {chosen.choices(i), choose.things(i).traits().has_front()};
  }
  return absl::OkStatus();
}

// The first guess with a real model, or failing that, if all have been looked up, the first.
Find* Settled(const Role& role, std::map<std::string, Find>& finds) {
  for (const std::string& guess : role.guesses) {
    const auto find = finds.find(guess);
    if (find == finds.end()) return nullptr;
    if (!find->second.choice.models(0).placeholder()) return &find->second;
  }
  return &finds.at(role.guesses[0]);
}

void Dress(const Role& role, Find& find, v1::World& world) {
  const v1::Model& model = find.choice.models(find.uses++ % find.choice.models_size());
  const v1::Size& size = model.size();
  v1::StoryThing& thing = *role.thing;
  thing.set_category(find.choice.thing());
  thing.set_model(model.hash());
  thing.set_has_front(find.has_front || role.is_character);
  *thing.mutable_size() = Scaled(
      size, std::max(1.0, kSmallestProp / std::max({size.width(), size.height(), size.depth()})));
  *world.add_models() = model;
  if (model.placeholder()) {
    world.add_notes(absl::StrCat("the library has no model for ", thing.name(),
                                 ", so it is a labelled box; give it a rule in a staging file"));
  }
}

}  // namespace

absl::Status Cast(const Workshop& workshop, v1::World& world) {
  std::vector<Role> roles;
  for (v1::StoryThing& prop : *world.mutable_props()) {
    roles.push_back(RoleOf(prop, false, workshop.staging));
  }
  for (v1::StoryThing& character : *world.mutable_characters()) {
    if (character.name() == world.player() && !HasName(character.types(), "player")) {
      character.add_types("player");
    }
    roles.push_back(RoleOf(character, true, workshop.staging));
  }

  std::map<std::string, Find> finds;
  for (size_t guess = 0; guess <= kMostGuesses; ++guess) {
    std::map<std::string, const Role*> wanted;
    for (const Role& role : roles) {
      if (guess < role.guesses.size() && !finds.contains(role.guesses[guess]) &&
          Settled(role, finds) == nullptr) {
        wanted.emplace(role.guesses[guess], &role);
      }
    }
    std::vector<const Role*> batch;
    for (const auto& [word, role] : wanted) {
      batch.push_back(role);
      if (batch.size() < kBatch && word != wanted.rbegin()->first) continue;
      RETURN_IF_ERROR(LookUp(workshop, batch, guess, finds));
      batch.clear();
    }
  }
  for (const Role& role : roles) Dress(role, *Settled(role, finds), world);
  return absl::OkStatus();
}

}  // namespace diorama::pipeline
