// Author: (your name)
// Flower. handout.md says what each function must do.
const READLINE = require("readline-sync");

const FLOWER_PICS = [
  "  # # #\n  # O #\n  # # #\n    |  \n    |  \n",
  "  # # #\n  # O #\n    # #\n    |  \n    |  \n",
  "  # # #\n    O #\n    # #\n    |  \n    |  \n",
  "    # #\n    O #\n    # #\n    |  \n    |  \n",
  "      #\n    O #\n    # #\n    |  \n    |  \n",
  "       \n    O #\n    # #\n    |  \n    |  \n",
  "       \n    O  \n    # #\n    |  \n    |  \n",
  "       \n    O  \n    #  \n    |  \n    |  \n",
  "       \n    x  \n    |  \n    |  \n    |  \n",
];
const WORDS = (
  "ant baboon badger bat bear beaver camel cat clam cobra cougar coyote crow deer dog donkey duck eagle " +
  "ferret fox frog goat goose hawk lion lizard llama mole monkey moose mouse mule newt otter owl panda " +
  "parrot pigeon python rabbit ram rat raven rhino salmon seal shark sheep skunk sloth snake spider " +
  "stork swan tiger toad trout turkey turtle weasel whale wolf wombat zebra"
).split(" ");

let missedLetters;
let correctLetters;
let secretWord;
let running;

function printGreeting() {
}

function getRandomWord() {
}

function setupGame() {
}

function printMissedLetters() {
}

function printCorrectLetters() {
}

function printBoard() {
}

function getGuess(alreadyGuessed) {
}

function processGuess() {
}

function checkWinLose() {
}

function processGameOver() {
}

function run() {
}

run();
