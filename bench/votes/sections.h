#pragma once

namespace diorama::relations {

// Each method's accuracy on the pairs NAME-votes.csv and NAME-truth.csv in
// $DIORAMA_REFERENCE_DATA/data/votes.
void MeasureAccuracy();
// `diorama votes aggregate` on a million votes, from the start of the process to its end.
void MeasureSpeed();
// How many accepted relations are right, in crowds with spammers and a clique.
void MeasurePrecision();
// Scenes' scores as rounds are played, with the product's questions and with random pairs.
void MeasureChoice();

}  // namespace diorama::relations
