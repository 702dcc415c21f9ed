// From a game to the requests for its room, and from the rooms back to the game's answers.
#pragma once

#include "diorama/v1/heartesp.pb.h"
#include "diorama/v1/scene.pb.h"

namespace diorama::gateway {

// A room of the game's place, with all of its things.
v1::SceneRequest RoomOf(const v1::GameView& game);

// The same within the walls of `before`, as the player's own answers would have it.
v1::SceneRequest RearrangedRoomOf(const v1::GameView& game, const v1::Scene& before);

// All of the reply but its pictures.
v1::RearrangedRoom Compare(const v1::GameView& game, const v1::Scene& before,
                           const v1::Scene& after);

}  // namespace diorama::gateway
