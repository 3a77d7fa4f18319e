<?php

// The faults that an audit should find.

/** Links `$target` from each of `$sources`, and returns the path that the links lead to. */
function link_from(array $sources, int $target, string $anchor): string
{
    foreach ($sources as $source) {
        append_to($source, '<p>' . link_to($target, $anchor) . '</p>');
    }
    return path_of($target);
}

/** Returns the path or paths of each fault by its name, also of those that other files plant. */
function plant_faults(array $pages, array $posts): array
{
    $missing_image = '/wp-content/uploads/2024/01/hero-missing.jpg';
    append_to($pages['Home'], "<p><img src=\"$missing_image\" alt=\"Hero\"></p>");

    $deleted = link_from(array_slice($posts, 240, 3), $posts[20], 'an older story');
    wp_delete_post($posts[20], true);

    $renamed = link_from(array_slice($posts, 230, 3), $posts[31], 'renamed story');
    wp_update_post(['ID' => $posts[31], 'post_name' => 'renamed-guide']);

    update_post_meta($pages['Guided Tours'], 'noindex', 1);

    $undescribed = array_filter(
        get_posts(['numberposts' => -1]),
        fn ($post) => !get_post_meta($post->ID, 'description', true)
    );
    return [
        'missing_image' => $missing_image,
        'missing_style_sheet' => '/wp-content/themes/custom/missing.css',
        'deleted_post' => $deleted,
        'renamed_post' => $renamed,
        'noindex_page' => path_of($pages['Guided Tours']),
        'orphan' => path_of($pages['Old Campaign']), // But a block theme's menu lists every page.
        'no_description' => array_map('path_of', array_values($undescribed)),
    ];
}
