<?php

// Loads WordPress for a script on the command line.

$_SERVER['HTTP_HOST'] = 'wordpress.invalid';
$_SERVER['SERVER_SOFTWARE'] = 'nginx';
require getenv('WORDPRESS_ROOT') . '/wp-load.php';
require_once ABSPATH . 'wp-admin/includes/admin.php';

function path_of(int|WP_Post $post): string
{
    return wp_make_link_relative(get_permalink($post));
}
