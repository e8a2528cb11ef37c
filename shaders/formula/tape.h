// An instruction of a tape, as src/formula/tape writes it and tape.glsl reads it.
#ifndef FORMULA_TAPE_H
#define FORMULA_TAPE_H

// The first word has the code in its low byte, and then four registers: the result's, a, b and c. The
// operands that vary are a and b, in that order. A choice takes a where c is true, and b elsewhere. An unused
// one is register 0.
#define TAPE_CODE_BITS 8
#define TAPE_REGISTER_BITS 6
#define TAPE_INPUTS 3 // the first registers hold x, y and z
#define TAPE_MOST_INSTRUCTIONS 16000

// The other codes are given to the operations that the tape has.
#define TAPE_COPY 0u
#define TAPE_CONSTANT 1u
#define TAPE_FIRST_CASE 2u

SHARED_STRUCT(TapeInstruction) {
    uint word;
    float constant[3]; // the operand that does not vary; only a wide one has three parts
};

// A verdict says what an instruction comes down to within some box.
#define VERDICT_KEEP 0u
#define VERDICT_A 1u
#define VERDICT_B 2u
#define VERDICT_CONSTANT 3u

#endif
