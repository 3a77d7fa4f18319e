<?php

// relaunch.php PERMALINKS: relaunches the site, and prints each old path with its new one as JSON.

require __DIR__ . '/load.php';

$posts = get_posts([
    'numberposts' => -1,
    'post_type' => ['post', 'attachment'],
    'post_status' => ['publish', 'inherit'],
]);
$ids_by_old_path = array_combine(array_map('path_of', $posts), array_column($posts, 'ID'));

kses_remove_filters();
wp_set_current_user(1);
$into_hiking = ['default' => get_cat_ID('Hiking'), 'force_default' => true];
wp_delete_term(get_cat_ID('Climbing'), 'category', $into_hiking);
foreach (array_slice(get_option('post_ids_in_order'), 100, 12) as $id) {
    wp_delete_post($id, true);
}
$wp_rewrite->set_permalink_structure($argv[1]);
wp_cache_flush();

echo json_encode(array_map(fn ($id) => get_post($id) ? path_of($id) : null, $ids_by_old_path));
