<?php

// Nothing leaves the machine.
add_filter('pre_http_request', fn () => new WP_Error('offline', 'This site makes no requests.'));
add_filter('pre_wp_mail', '__return_true');

foreach (['the_content', 'get_the_guid'] as $hook) {
    add_filter($hook, fn ($text) => str_replace(PLACEHOLDER_ORIGIN, WP_HOME, $text), 0);
}

// A planted fault: every page asks for a style sheet that does not exist.
add_action('wp_enqueue_scripts', function () {
    wp_enqueue_style('gone', content_url('/themes/custom/missing.css'));
});

// What an SEO plugin does: a description and a noindex switch for each post.
add_action('wp_head', function () {
    $description = is_singular() ? get_post_meta(get_the_ID(), 'description', true) : '';
    if ($description) {
        echo '<meta name="description" content="' . esc_attr($description) . '">';
    }
});
add_filter('wp_robots', function ($robots) {
    if (is_singular() && get_post_meta(get_the_ID(), 'noindex', true)) {
        $robots['noindex'] = true;
    }
    return $robots;
});
