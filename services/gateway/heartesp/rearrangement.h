// From a game to the requests for its room, and from the rooms back to the game's answers.
#pragma once

#include "diorama/v1/heartesp.pb.h"
#include "diorama/v1/scene.pb.h"

namespace diorama::gateway {

// A room of the game's place, with all of its things.
v1::SceneRequest RoomOf(const v1::GameView& game);

// `request` as the player's own answers would have it.
v1::SceneRequest WithAnswers(const v1::GameView& game, v1::SceneRequest request);

// Whether any of the player's own answers differs from how `scene` is.
bool AsksForChange(const v1::GameView& game, const v1::Scene& scene);

// All of the reply but its pictures.
v1::RearrangedRoom Compare(const v1::GameView& game, const v1::Scene& before,
                           const v1::Scene& after);

}  // namespace diorama::gateway
