from django.urls import reverse

LISTS = ["player", "session", "shoe", "round"]


def page_of(row, view="change"):
    return reverse(f"admin:{row._meta.app_label}_{row._meta.model_name}_{view}", args=[row.pk])


def listed(client, name, **query):
    return list(client.get(f"/admin/tables/{name}/", query).context["cl"].result_list)
