// Completion, signatures, definitions and symbols, in the protocol's terms.
#include "cli/lsp.h"

#include <string.h>

// The protocol's CompletionItemKind and SymbolKind.
static const struct {
    int completion, symbol;
} kinds[] = {[RW_NAME_VARIABLE] = {6, 13}, [RW_NAME_CONSTANT] = {21, 14},
             [RW_NAME_FUNCTION] = {3, 12}, [RW_NAME_TYPE] = {22, 23},
             [RW_NAME_MEMBER] = {5, 8},    [RW_NAME_MACRO] = {21, 14},
             [RW_NAME_KEYWORD] = {14, 20}};

// A bare string is plain text to every client.
static json_t *comment_of(const rw_meaning *meaning) {
    return meaning->comment ? lsp_string(meaning->comment) : NULL;
}

void lsp_complete(lsp_server *server, lsp_question question) {
    const rw_meanings *found = rw_document_complete(question.file->document, question.offset);
    json_t *items = json_array();
    bool has_parts = false;
    for (size_t i = 0; i < found->count; i++) {
        const rw_meaning *meaning = &found->items[i];
        has_parts |= meaning->kind == RW_NAME_MEMBER;
        json_array_append_new(
            items,
            json_pack("{s:o, s:i, s:o, s:o*, s:o}", "label", lsp_string(meaning->name), "kind",
                      kinds[meaning->kind].completion, "detail", lsp_string(meaning->declaration),
                      "documentation", comment_of(meaning), "sortText", json_sprintf("%06zu", i)));
    }
    // Longer swizzles are offered as more is typed.
    lsp_reply(server, question.id,
              json_pack("{s:b, s:o}", "isIncomplete", has_parts, "items", items));
}

static json_int_t count_units(const lsp_server *server, const char *text, const char *end) {
    glong count = end - text;
    if (!server->counts_bytes) {
        g_free(g_utf8_to_utf16(text, end - text, NULL, &count, NULL));
    }
    return count;
}

// Offsets are better than labels, since one parameter's label may be a part of another's.
static json_t *list_parameters(const lsp_server *server, const rw_meaning *meaning) {
    json_t *parameters = json_array();
    const char *text = meaning->declaration;
    const char *rest = text + strcspn(text, "({");
    for (size_t i = 0; i < meaning->parameter_count; i++) {
        const char *start = strstr(rest, meaning->parameters[i]);
        rest = start ? start + strlen(meaning->parameters[i]) : rest;
        json_t *label = start && server->takes_label_offsets
                            ? json_pack("[I, I]", count_units(server, text, start),
                                        count_units(server, text, rest))
                            : lsp_string(meaning->parameters[i]);
        json_array_append_new(parameters, json_pack("{s:o}", "label", label));
    }
    return parameters;
}

void lsp_signatures(lsp_server *server, lsp_question question) {
    const rw_meanings *found = rw_document_signatures(question.file->document, question.offset);
    if (!found->count) {
        lsp_reply(server, question.id, NULL);
        return;
    }
    json_t *signatures = json_array();
    for (size_t i = 0; i < found->count; i++) {
        const rw_meaning *meaning = &found->items[i];
        json_array_append_new(
            signatures, json_pack("{s:o, s:o*, s:o}", "label", lsp_string(meaning->declaration),
                                  "documentation", comment_of(meaning), "parameters",
                                  list_parameters(server, meaning)));
    }
    lsp_reply(server, question.id,
              json_pack("{s:o, s:I, s:I}", "signatures", signatures, "activeSignature",
                        (json_int_t)found->chosen, "activeParameter",
                        (json_int_t)found->parameter));
}

void lsp_define(lsp_server *server, lsp_question question) {
    const rw_meanings *found = rw_document_explain(question.file->document, question.offset);
    bool has_place = found->count && found->items->place.path;
    lsp_reply(server, question.id, has_place ? lsp_location(server, found->items->place) : NULL);
}

void lsp_list_symbols(lsp_server *server, lsp_question question) {
    const rw_meanings *found = rw_document_symbols(question.file->document);
    json_t *symbols = json_array();
    lsp_cursor wholes = {0};
    lsp_cursor names = {0};
    for (size_t i = 0; i < found->count; i++) {
        const rw_meaning *meaning = &found->items[i];
        json_t *range = lsp_range(server, &wholes, meaning->whole);
        json_t *symbol =
            server->nests_symbols
                ? json_pack("{s:o, s:o, s:o}", "detail", lsp_string(meaning->declaration), "range",
                            range, "selectionRange", lsp_range(server, &names, meaning->place))
                : json_pack("{s:{s:s, s:o}}", "location", "uri", question.file->uri, "range",
                            range);
        json_object_set_new(symbol, "name", lsp_string(meaning->name));
        json_object_set_new(symbol, "kind", json_integer(kinds[meaning->kind].symbol));
        json_array_append_new(symbols, symbol);
    }
    lsp_reply(server, question.id, symbols);
}
