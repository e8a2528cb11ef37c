#include "shader/hlsl/operands.h"

static bool is_type_of_kind(token word, const char *kinds) {
    size_t length = word.length;
    while (length > 0 && strchr("1234x", word.at[length - 1]))
        length--;
    return token_is_one_of((token){word.at, length}, kinds);
}

bool is_integer_type(token word) {
    return is_type_of_kind(word, "int uint bool dword min16int min16uint min12int");
}

bool is_real_type(token word) {
    return is_type_of_kind(word, "float half fixed double min16float min10float");
}

bool is_matrix_type(token word) {
    return token_is(word, "matrix") ||
           (word.length > 3 && word.at[word.length - 2] == 'x' &&
            isdigit((unsigned char)word.at[word.length - 1]) && is_real_type(word));
}

bool ends_operand(token word) {
    return (is_name_character(*word.at) && !token_is_one_of(word, "return case else do")) ||
           token_is_one_of(word, ") ] .");
}

token end_of_expression(token word) {
    for (int questions = 0; word.length; word = next_token(closing_bracket(word))) {
        questions += token_is(word, "?") - token_is(word, ":");
        if (questions < 0 || strchr(";,)]}", *word.at))
            break;
    }
    return word;
}

static bool is_cast(token word) {
    const token type = next_token(word);
    return token_is(word, "(") && (is_integer_type(type) || is_real_type(type)) &&
           token_is(next_token(type), ")");
}

token end_of_operand(token word) {
    while (token_is_one_of(word, "- + ! ~") || is_cast(word))
        word = next_token(closing_bracket(word));
    for (word = closing_bracket(word);; word = closing_bracket(word)) {
        const token next = next_token(word);
        const bool is_step = token_is_one_of(next, "+ -") && next.at[1] == *next.at;
        if (is_step)
            return (token){next.at + 1, 1};
        if (!token_is_one_of(next, ". [ (") && !(token_is(word, ".") && is_name_character(*next.at)))
            return word;
        word = next;
    }
}
