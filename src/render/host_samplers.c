// Gives each sampler of a pass a channel, and puts on it what the user or the host has for it.
#include "render/hosting.h"

typedef struct {
    rw_hosting *state;
    rw_project *project;
    rw_pass pass;
    rw_pass_text *text;
    const rw_host *host;
    bool is_claimed[RW_CHANNEL_COUNT], is_used[RW_CHANNEL_COUNT];
} placer;

static const rw_host_sampler *find_row(const rw_host *host, const char *name) {
    for (const rw_host_sampler *row = host->samplers; row && row->pattern; row++) {
        if (g_pattern_match_simple(row->pattern, name)) {
            return row;
        }
    }
    return NULL;
}

static const rw_pass_link *find_link(const placer *place, const char *name) {
    for (uint32_t i = 0; i < place->state->links.count; i++) {
        const rw_pass_link *link = &place->state->links.items[i];
        if (g_str_equal(link->name, name) && (!link->is_private || link->reader == place->pass)) {
            return link;
        }
    }
    return NULL;
}

// The last binding of a name counts.
static const rw_input *take_named(const placer *place, const char *name) {
    const rw_input *found = NULL;
    for (uint32_t i = 0; i < place->project->named_inputs.count; i++) {
        rw_named_input *named = &place->project->named_inputs.items[i];
        if (g_str_equal(named->name, name)) {
            named->is_taken = true;
            found = &named->input;
        }
    }
    return found;
}

// Those that the wrapper declares come after the shader's own, if the shader uses them.
static rw_declared_samplers list_samplers(const placer *place) {
    rw_arena *arena = place->project->sources.arena;
    const rw_outline *outline = &place->state->outlines[place->pass];
    rw_declared_samplers all = {0};
    RW_EACH (sampler, outline->samplers) {
        RW_PUSH(arena, all, sampler);
    }
    g_auto(GStrv) owns =
        g_strsplit(place->host->own_samplers ? place->host->own_samplers : "", " ", -1);
    for (char **own = owns; *own; own++) {
        g_auto(GStrv) names = g_strsplit_set(*own, "=,", -1);
        bool is_used = false;
        for (char **user = names + 1; *user; user++) {
            is_used |= g_hash_table_contains(outline->used, *user);
        }
        RW_EACH (sampler, outline->samplers) {
            is_used &= !g_str_equal(sampler.name, *names);
        }
        if (is_used) {
            RW_PUSH(
                arena, all,
                (rw_declared_sampler){.name = rw_arena_copy_text(arena, *names), .is_used = true});
        }
    }
    return all;
}

static uint32_t own_channel(const placer *place, const char *name) {
    if (find_link(place, name)) {
        return RW_NO_CHANNEL;
    }
    uint32_t channel = rw_channel_of_binding(&(rw_binding){.name = name});
    return channel != RW_NO_CHANNEL ? channel : rw_channel_in_name(name);
}

// What only the host feeds is kept out of the count, from the last channel down.
static bool stays_out_of_count(const placer *place, const rw_declared_sampler *sampler) {
    const rw_host_sampler *row = find_row(place->host, sampler->name);
    bool takes_picture = !row || row->feed == RW_FEED_PICTURE || row->form == RW_FORM_SCOPE ||
                         (g_str_equal(sampler->name, "b") && sampler->location.at);
    return find_link(place, sampler->name) || !takes_picture;
}

static uint32_t claim(placer *place, bool from_last) {
    for (uint32_t i = 0; i < RW_CHANNEL_COUNT; i++) {
        uint32_t channel = from_last ? RW_CHANNEL_COUNT - 1 - i : i;
        if (!place->is_claimed[channel] && (!from_last || !place->text->inputs[channel].kind)) {
            place->is_claimed[channel] = true;
            return channel;
        }
    }
    return RW_NO_CHANNEL;
}

static void note(const placer *place, rw_code code, const rw_declared_sampler *sampler,
                 const char *message) {
    if (sampler->location.at) {
        rw_log_at(place->state->log, RW_SEVERITY_NOTE, code, &place->project->sources,
                  sampler->location, message);
    }
}

// As the name says, or else by its last part.
static rw_input find_file(const placer *place, const char *name) {
    rw_input input = {.kind = rw_kind_of_file(name), .name = name, .is_flipped = true};
    rw_find_media(place->project, &input);
    if (!input.path && strchr(name, '/')) {
        input.name = strrchr(name, '/') + 1;
        rw_find_media(place->project, &input);
    }
    input.stock = NULL;
    return input;
}

static rw_input named_in_comment(const placer *place, const rw_declared_sampler *sampler) {
    const char *path = place->host->reads_comments ? rw_comment_after(place->state, sampler) : NULL;
    if (!path || !g_regex_match_simple("[.](jpe?g|png|ogv|webm|mp4)$", path,
                                       G_REGEX_CASELESS | G_REGEX_RAW, 0)) {
        return (rw_input){0};
    }
    rw_input input = find_file(place, path);
    if (!input.path) {
        note(place, RW_CODE_UNFED, sampler,
             rw_arena_printf(place->project->sources.arena,
                             "there is no file '%s' beside the shader or in `media_folder`", path));
    }
    return input.path ? input : (rw_input){0};
}

static rw_input hosts_picture(const placer *place, const rw_declared_sampler *sampler,
                              const rw_stock *stock) {
    rw_input input = stock->file ? find_file(place, stock->file) : (rw_input){0};
    if (input.path) {
        return input;
    }
    note(
        place, RW_CODE_STAND_IN, sampler,
        rw_arena_printf(place->project->sources.arena,
                        "a stand-in takes the place of '%s'; give it a file with `binding` %s=PATH",
                        sampler->name, sampler->name));
    return (rw_input){.kind = RW_INPUT_PICTURE, .stock = stock};
}

static rw_input take_music(const placer *place, rw_input_form form) {
    rw_input input = place->project->music;
    input.kind = RW_INPUT_MUSIC;
    input.form = form;
    input.sampler = (rw_sampler){.filter = RW_FILTER_LINEAR,
                                 .repeats = form != RW_FORM_SITE,
                                 .is_exact = place->host->filters_exactly};
    place->state->has_placed_music = true;
    return input;
}

static rw_input previous_frame(const placer *place) {
    return (rw_input){
        .kind = RW_INPUT_PASS, .pass = place->pass, .sampler = place->host->previous_frame};
}

static rw_input from_row(const placer *place, const rw_declared_sampler *sampler,
                         const rw_host_sampler *row) {
    bool has_music = place->project->music.kind != RW_INPUT_NONE;
    switch (row->feed) {
    case RW_FEED_PREVIOUS_FRAME:
        return previous_frame(place);
    case RW_FEED_KEYBOARD:
        return (rw_input){.kind = RW_INPUT_KEYBOARD, .form = row->form};
    case RW_FEED_PICTURE:
        return hosts_picture(place, sampler, row->picture);
    case RW_FEED_MUSIC:
        if (row->form != RW_FORM_SCOPE && !has_music) {
            note(place, RW_CODE_UNFED, sampler,
                 rw_arena_printf(
                     place->project->sources.arena,
                     "nothing feeds '%s', so it holds silence; give it a file with `music`",
                     sampler->name));
        }
        return row->form != RW_FORM_SCOPE || has_music ? take_music(place, row->form)
                                                       : (rw_input){0};
    default:
        return (rw_input){0};
    }
}

// For a sampler that is used, and that the user has put nothing on.
static rw_input from_host(const placer *place, const rw_declared_sampler *sampler) {
    const rw_pass_link *link = find_link(place, sampler->name);
    if (link) {
        return (rw_input){.kind = RW_INPUT_PASS, .pass = link->source, .sampler = link->sampler};
    }
    rw_input input = named_in_comment(place, sampler);
    const rw_host_sampler *row = find_row(place->host, sampler->name);
    bool has_own_channel = own_channel(place, sampler->name) != RW_NO_CHANNEL;
    if (!input.kind && row && !(has_own_channel && row->feed == RW_FEED_PREVIOUS_FRAME)) {
        input = from_row(place, sampler, row);
    }
    if (!input.kind && !row && place->project->music.kind && !place->state->has_placed_music) {
        input = take_music(place, RW_FORM_SITE);
    }
    if (!input.kind && !has_own_channel && place->host->falls_back &&
        !place->text->given_inputs[0].kind && !strchr(sampler->name, '[')) {
        note(place, RW_CODE_UNFED, sampler,
             rw_arena_printf(place->project->sources.arena,
                             "nothing feeds the sampler '%s', so it reads the previous frame, as "
                             "in a browser; give it a file with `binding` %s=PATH",
                             sampler->name, sampler->name));
        input = previous_frame(place);
    }
    return input;
}

// Where release 1.0.0 had a sampler read: a channel, or RW_NO_CHANNEL for the previous frame.
static uint32_t former_channel(const placer *place, const char *name) {
    uint32_t channel = rw_channel_in_name(name);
    bool is_first = place->host->has_tabs || strchr(name, '[') ||
                    (place->text->given_inputs[0].kind && !strstr(name, "buf"));
    return channel == RW_NO_CHANNEL && is_first ? 0 : channel;
}

static bool is_as_formerly(const placer *place, const char *name, uint32_t channel) {
    const rw_input *input = &place->text->inputs[channel];
    uint32_t former = former_channel(place, name);
    if (former != RW_NO_CHANNEL && !(place->host->may_be_bare && g_str_equal(name, "b"))) {
        return !input->is_hosts &&
               (channel == former || (!input->kind && !place->text->given_inputs[former].kind));
    }
    bool had_floats = place->host->may_be_bare;
    return input->kind == RW_INPUT_PASS && input->pass == place->pass && !input->sampler.repeats &&
           had_floats == (place->text->precision == RW_PRECISION_FLOAT);
}

// A sampler whose channel another has filled by name, or from the host, gets one of its own.
static bool feed(placer *place, const rw_declared_sampler *sampler, rw_named_channel *listed) {
    rw_input *inputs = place->text->inputs;
    const rw_input *named = take_named(place, sampler->name);
    const rw_host_sampler *row = find_row(place->host, sampler->name);
    if (!sampler->is_used) {
        return true;
    }
    bool is_given =
        listed->channel != RW_NO_CHANNEL && place->text->given_inputs[listed->channel].kind;
    rw_input input = named || is_given ? (rw_input){0} : from_host(place, sampler);
    input = named ? *named : input;
    if (input.kind || listed->channel == RW_NO_CHANNEL) {
        bool is_shared = listed->channel == own_channel(place, sampler->name) || is_given;
        uint32_t spare =
            listed->channel == RW_NO_CHANNEL || is_shared ? claim(place, true) : RW_NO_CHANNEL;
        listed->channel = spare != RW_NO_CHANNEL ? spare : listed->channel;
    }
    if (listed->channel == RW_NO_CHANNEL) {
        rw_log_error(place->state->log, RW_CODE_LIMIT, place->text->source->name,
                     "with '%s', the samplers of a pass go past the limit of %d", sampler->name,
                     RW_CHANNEL_COUNT);
        return false;
    }
    if (input.kind) {
        inputs[listed->channel] = input;
        inputs[listed->channel].is_hosts = true;
    } else if (!is_given && place->text->dialect == RW_DIALECT_SHADERTOY &&
               own_channel(place, sampler->name) == RW_NO_CHANNEL) {
        listed->channel = 0;
    }
    place->is_used[listed->channel] = true;
    listed->needs_mesh = !inputs[listed->channel].kind && row && row->feed == RW_FEED_MESH;
    place->text->is_corrected |= !is_as_formerly(place, sampler->name, listed->channel);
    return true;
}

static bool says_nearest(const char *filter) {
    return filter && g_str_has_prefix(filter, "nearest");
}

// Unlike the site, these hosts have one filter for where a texture is minified, and one for where
// it is magnified.
static void apply_filters(rw_input *input) {
    const char *far = input->stated.min_filter;
    rw_sampler *sampler = &input->sampler;
    bool has_levels = far && strstr(far, "mipmap");
    bool is_nearest = !has_levels && says_nearest(far) && says_nearest(input->stated.mag_filter);
    sampler->filter = has_levels ? RW_FILTER_MIPMAP : RW_FILTER_LINEAR;
    sampler->filter = is_nearest ? RW_FILTER_NEAREST : sampler->filter;
    sampler->snaps_far = !is_nearest && says_nearest(far);
    sampler->snaps_near = !is_nearest && says_nearest(input->stated.mag_filter);
    sampler->snaps_level = has_levels && g_str_has_suffix(far, "nearest");
}

// Returns whether that changes anything.
static bool apply_defaults(const rw_host *host, rw_input *input) {
    bool is_picture = input->kind == RW_INPUT_PICTURE || input->kind == RW_INPUT_CUBEMAP ||
                      input->kind == RW_INPUT_VIDEO;
    if (!host->picture || (!is_picture && !input->stated.min_filter && !input->stated.mag_filter)) {
        return false;
    }
    const rw_input before = *input;
    apply_filters(input);
    if (is_picture) {
        input->sampler.repeats =
            input->stated.has_wrap ? input->sampler.repeats : host->picture->repeats;
        input->is_flipped &= input->stated.has_flip || !host->keeps_top_first;
        input->is_srgb = host->decodes_srgb;
        input->sampler.is_exact = host->filters_exactly;
    }
    return before.sampler.filter != input->sampler.filter ||
           before.sampler.repeats != input->sampler.repeats || input->sampler.snaps_near ||
           input->sampler.snaps_far || input->sampler.snaps_level ||
           before.is_flipped != input->is_flipped || input->is_srgb;
}

// Shadertoy's own are not declared by the shader, and are on their channels already.
static void claim_own_channels(placer *place, rw_declared_samplers samplers) {
    GHashTable *used = place->state->outlines[place->pass].used;
    RW_EACH (sampler, samplers) {
        uint32_t channel = own_channel(place, sampler.name);
        if (channel != RW_NO_CHANNEL) {
            place->is_claimed[channel] = true;
        }
    }
    for (uint32_t channel = 0; place->host->has_tabs && channel < RW_CHANNEL_COUNT; channel++) {
        g_autofree char *name = g_strdup_printf("iChannel%u", channel);
        bool is_used = g_hash_table_contains(used, name);
        place->is_claimed[channel] |= is_used;
        place->is_used[channel] |= is_used;
        if (is_used && !place->text->inputs[channel].kind && place->project->music.kind &&
            !place->state->has_placed_music) {
            place->text->inputs[channel] = take_music(place, RW_FORM_SITE);
            place->text->is_corrected = place->text->inputs[channel].is_hosts = true;
        }
    }
}

bool rw_place_samplers(rw_hosting *state, rw_pass pass) {
    static const rw_input none[RW_CHANNEL_COUNT];
    rw_pass_text *text = &state->project->passes[pass];
    placer place = {.state = state,
                    .project = state->project,
                    .pass = pass,
                    .text = text,
                    .host = rw_host_of(text->dialect)};
    rw_declared_samplers samplers = list_samplers(&place);
    text->given_inputs = text->given_inputs ? text->given_inputs : none;
    claim_own_channels(&place, samplers);
    RW_EACH (sampler, samplers) {
        uint32_t channel = own_channel(&place, sampler.name);
        // One that is not used keeps its place in the order, while there is room for all.
        bool counts = !stays_out_of_count(&place, &sampler) &&
                      (sampler.is_used || samplers.count <= RW_CHANNEL_COUNT);
        RW_PUSH(state->project->sources.arena, text->samplers,
                (rw_named_channel){.name = sampler.name,
                                   .channel = channel == RW_NO_CHANNEL && counts
                                                  ? claim(&place, false)
                                                  : channel});
    }
    for (uint32_t i = 0; i < samplers.count; i++) {
        if (!feed(&place, &samplers.items[i], &text->samplers.items[i])) {
            return false;
        }
    }
    for (uint32_t channel = 0; channel < RW_CHANNEL_COUNT; channel++) {
        text->is_corrected |=
            apply_defaults(place.host, &text->inputs[channel]) && place.is_used[channel];
    }
    return true;
}
